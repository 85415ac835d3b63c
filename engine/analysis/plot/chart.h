#pragma once

#include "model/result.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

// What a plot shows, free of how it is drawn. chart_layout.h turns it into shapes.
namespace clgauge {

enum class AxisScale { Linear, Log2, Log10 };

struct Tick {
    double at = 0;
    std::string label;
};

struct ChartAxis {
    std::string title;
    /// Of the coordinates. "B" gets ticks such as "64 KiB", "×" such as "0.5×", and "date", which counts
    /// seconds since 1970, local dates or times.
    std::string unit;
    AxisScale scale = AxisScale::Linear;
    Interval range;                      ///< What to show at first.
    std::vector<std::string> categories; ///< If any, coordinate i stands for categories[i].
    std::vector<Tick> ticks;             ///< If any, the axis is a stack of scales, and these label them.
};

struct ChartPoint {
    double x = 0;
    double y = 0;
    std::optional<Interval> interval; ///< Of y.
    std::string tip;                  ///< Shown on hover: plain text with units.
    std::string label;                ///< Drawn beside the point, if not empty.
    bool hollow = false;              ///< Measured, but never recommended.
    std::string marks;                ///< Those of its result, in brief.
};

enum class SeriesStyle {
    Line,       ///< Through markers, with a band where the points have intervals.
    Points,     ///< With error bars where they have intervals.
    Outline,    ///< A line without markers.
    Bars,       ///< Side by side with the chart's other bars, with error bars.
    StackedBars ///< On top of the chart's earlier stacked bars.
};

struct Series {
    std::string name;
    SeriesStyle style = SeriesStyle::Line;
    std::size_t colour = 0; ///< For colourOf().
    std::size_t dash = 0;   ///< 0 is solid; 1 to 3 tell series of one colour apart.
    std::vector<ChartPoint> points;
};

bool isBars(const Series& series);

/// A labelled line across the plot: a limit, a cache level, the driver's own choice.
struct Guide {
    bool vertical = false;
    double at = 0;
    std::string label;
    std::string tip;
};

struct HeatCell {
    std::size_t column = 0; ///< Indices into the axes' categories.
    std::size_t row = 0;
    std::optional<double> share; ///< From 0 to 1 (the best), for heatColour(). Unset where it did not run.
    std::string label;           ///< Short enough for a cell.
    std::string tip;
    bool best = false;           ///< Framed.
    bool hollow = false;         ///< Hatched: measured, but never recommended.
    std::optional<double> value; ///< In Chart::cellUnit.
};

struct Chart {
    std::string title;
    std::string caption; ///< How to read it; for a chart without data, why there is none.
    ChartAxis x;
    ChartAxis y;
    std::vector<Series> series;
    std::vector<Guide> guides;
    std::vector<HeatCell> cells; ///< A heat map has these instead of series.
    std::string cellUnit;        ///< Of the cells' labels.
    std::vector<std::string>
        gaps;                    ///< The caption's sentences on what is missing, for a view without captions.
    std::vector<Tick> cellScale; ///< What the cells' colours stand for, each at its share.
    double barBase = 0;          ///< Where bars that are not stacked start. They grow up or down from it.

    bool empty() const { return series.empty() && cells.empty(); }
};

/// At most `most` ticks for the part of the axis that is in view.
std::vector<Tick> ticksFor(const ChartAxis& axis, Interval view, std::size_t most);

/// "Throughput (GB/s)". Just the title for "B" and "ns", whose ticks carry their units.
std::string axisLabel(const ChartAxis& axis);

/// A point's place on the axis, in full: its category, "48 KiB", or "96".
std::string coordinateLabel(const ChartAxis& axis, double value);

} // namespace clgauge
