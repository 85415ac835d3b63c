#pragma once

#include "analysis/plot/axes.h"
#include "analysis/plot/drawing.h"
#include "analysis/timeline/timeline.h"

#include <optional>
#include <vector>

namespace clgauge {

/// A timeline laid out for one size and one span of time. It is cheap to make, so each painting makes one.
class TimelineLayout {
public:
    enum class Tips { Without, With };

    /// `view` is in ns. `scroll` is how many pixels of the tracks lie above the top.
    TimelineLayout(const Timeline& timeline, double width, double height, const TextMeasure& text,
                   Interval view, double scroll);

    /// All of it, no higher than it must be, for a page.
    static TimelineLayout whole(const Timeline& timeline, double width, const TextMeasure& text);

    const Timeline& timeline() const { return timeline_; }
    /// With the legend and the axis, which do not scroll.
    double wholeHeight() const { return wholeHeight_; }
    /// Where commands are drawn.
    const Box& area() const { return axes_.plot(); }

    const TextMeasure& text() const { return axes_.text(); }

    double timeAt(double x) const { return axes_.xAt(x); }
    double xOf(Nanoseconds time) const { return axes_.x(static_cast<double>(time.count())); }
    std::optional<CommandRef> commandAt(Spot at) const;
    /// Of the command while it runs.
    Box boxOf(CommandRef command) const;

    /// `colour` is the device's. Tips take time to word, so
    /// a view that can ask commandAt() does without.
    Drawing draw(std::size_t colour, Tips tips = Tips::Without) const;

    /// A strip of that height, as wide as the area: how busy the device is over the whole timeline, with the
    /// part that is in view framed.
    Drawing drawOverview(std::size_t colour, double height) const;

    /// The one whose heading or lanes are at that height, or else the nearest.
    std::uint32_t trackAt(double y) const;

private:
    Nanoseconds perPixel() const;
    void addLegend(std::vector<Shape>& shapes, std::size_t colour) const;
    void addTrack(std::vector<Shape>& shapes, std::size_t index, std::size_t colour, Tips tips) const;
    void addRow(std::vector<Shape>& shapes, const TimelineRow& row, double top, std::size_t colour,
                const Track& track, Tips tips) const;

    const Timeline& timeline_;
    double height_;
    Axes axes_;
    double rowHeight_ = 0;
    double wholeHeight_ = 0;
    std::vector<std::vector<double>> laneTops_; ///< By track and lane.
};

} // namespace clgauge
