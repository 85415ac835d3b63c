#pragma once

#include "analysis/timeline/timeline.h"

#include <QRectF>

#include <optional>
#include <vector>

class QPainter;

namespace clgauge::gui {

/// What the user has picked out of a timeline.
struct TimelineHighlight {
    std::optional<CommandRef> hovered;
    std::optional<CommandRef> selected;
    std::vector<std::uint32_t> dependants; ///< The events that waited for the selected one.
};

/// A timeline laid out for one size and one span of time. It is cheap to make, so each painting makes one.
class TimelinePainter {
public:
    /// `view` is in ns. `scroll` is how many pixels of the tracks lie above the top.
    TimelinePainter(const Timeline& timeline, QSize size, Interval view, int scroll);

    /// With the legend and the axis, which do not scroll.
    int wholeHeight() const { return wholeHeight_; }
    /// Where commands are drawn.
    QRect area() const { return area_; }

    double timeAt(double x) const;
    std::optional<CommandRef> commandAt(QPointF position) const;
    /// Of the command while it runs.
    QRectF boxOf(CommandRef command) const;

    /// Kernels take the colour of that index, and transfers the next two.
    void paint(QPainter& painter, std::size_t colour, const TimelineHighlight& highlight) const;

private:
    double xOf(Nanoseconds time) const;
    Nanoseconds perPixel() const;
    void paintLegend(QPainter& painter, std::size_t colour) const;
    void paintAxis(QPainter& painter) const;
    void paintTrack(QPainter& painter, std::size_t track, std::size_t colour) const;
    void paintRow(QPainter& painter, const TimelineRow& row, int top, std::size_t colour) const;
    void paintSelection(QPainter& painter, const TimelineHighlight& highlight) const;

    const Timeline& timeline_;
    QSize size_;
    Interval view_;
    QRect area_;
    int lineHeight_ = 0;
    int rowHeight_ = 0;
    int wholeHeight_ = 0;
    std::vector<std::vector<int>> laneTops_; ///< By track and lane.
};

} // namespace clgauge::gui
