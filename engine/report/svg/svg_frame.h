#pragma once

#include "analysis/plot/chart.h"
#include "report/document/markup.h"

#include <string_view>
#include <vector>

namespace clgauge {

/// In the drawing's own units, with y running down.
struct Box {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    double width() const { return right - left; }
    double height() const { return bottom - top; }
};

/// An estimate, on the generous side, for the charts' one font size: the reader's font is unknown.
double textWidth(std::string_view text);

/// A pair of axes inside a drawing.
class Frame {
public:
    /// Leaves room for the ticks and titles. A `y` without a range gets none.
    Frame(const ChartAxis& x, const ChartAxis& y, double width, double height, double leastLeft = 0);

    const Box& plot() const { return plot_; }

    /// Where a coordinate goes; one out of range stops at the edge.
    double x(double value) const;
    double y(double value) const;

    /// The drawing: grid, ticks and titles, with `contents` over them.
    Markup around(const Markup& contents, std::string_view description, bool grid = true) const;

private:
    std::vector<Tick> fittingTicks() const;

    ChartAxis x_;
    ChartAxis y_;
    double width_;
    double height_;
    std::vector<Tick> yTicks_;
    Box plot_;
};

} // namespace clgauge
