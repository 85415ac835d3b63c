#pragma once

#include "analysis/plot/chart.h"
#include "analysis/plot/drawing.h"

#include <string>
#include <vector>

namespace clgauge {

/// A pair of axes inside a box, each showing its range.
class Axes {
public:
    /// Leaves room for the ticks and titles. A `y` without a range or a title gets none.
    Axes(ChartAxis x, ChartAxis y, Box whole, TextMeasure text);

    const Box& plot() const { return plot_; }
    const TextMeasure& text() const { return text_; }

    /// Where a coordinate goes, which may be outside the plot.
    double x(double value) const;
    double y(double value) const;
    Spot at(double across, double up) const { return {x(across), y(up)}; }

    /// The coordinate at a place.
    double xAt(double place) const;
    double yAt(double place) const;

    /// The grid, ticks and titles, as the back of a drawing that is clipped to the plot.
    Drawing draw() const;

private:
    /// The middle of a label below the plot, which stays inside the box.
    double placeOf(const Tick& tick) const;
    bool collide(const Tick& one, const Tick& next) const;
    std::vector<Tick> ticksAcross() const;

    ChartAxis x_;
    ChartAxis y_;
    Box whole_;
    TextMeasure text_;
    Box plot_;
    std::vector<Tick> ticksUp_;
    std::vector<std::string> titleUp_;
};

} // namespace clgauge
