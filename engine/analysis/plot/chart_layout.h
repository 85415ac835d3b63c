#pragma once

#include "analysis/plot/axes.h"
#include "analysis/plot/chart.h"
#include "analysis/plot/drawing.h"

#include <string>
#include <vector>

namespace clgauge {

/// Free above the axes of a chart, for the label of its highest point.
inline constexpr double chartHeadroom = 10;

/// The chart's axes, in what a heat map's colour scale leaves of the box.
Axes axesWithin(const Chart& chart, Box whole, const TextMeasure& text);

/// All but its title, legend and caption. The axes are the chart's, or a part of them that is zoomed into.
Drawing layOut(const Chart& chart, const Axes& axes);

struct LegendEntry {
    static constexpr Box keyBox{0, 0, 22, 12};

    std::string name;
    Drawing key;
};

/// Each name once. A lone series needs a legend too, unless the title names it.
std::vector<LegendEntry> legendOf(const Chart& chart);

} // namespace clgauge
