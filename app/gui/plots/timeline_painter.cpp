#include "gui/plots/timeline_painter.h"

#include "analysis/plot/chart.h"
#include "gui/style/theme.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <cmath>

namespace clgauge::gui {
namespace {

constexpr int laneGap = 2;
constexpr int laneHeadingGap = 8;
constexpr int waitHeight = 3;
constexpr int lowestRow = 13;
constexpr int tallestRow = 36;

QColor activityColour(Activity activity, std::size_t colour) {
    if (activity == Activity::Queued)
        return colours().theme == Theme::Light ? colours().line.darker(108) : colours().line.lighter(135);
    if (activity == Activity::Submitted)
        return colours().muted;
    return seriesColour(colour + static_cast<std::size_t>(activity) -
                        static_cast<std::size_t>(Activity::Kernel));
}

Nanoseconds rounded(double time) {
    return Nanoseconds{std::llround(time)};
}

bool shows(const Timeline& timeline, Activity activity) {
    for (const Track& track : timeline.tracks) {
        for (const Lane& lane : track.lanes) {
            if (std::any_of(lane.rows.begin(), lane.rows.end(), [activity](const TimelineRow& row) {
                    return !row.blocks.at(static_cast<std::size_t>(activity)).empty();
                }))
                return true;
        }
    }
    return false;
}

void paintArrow(QPainter& painter, const QRectF& from, const QRectF& to) {
    const QPointF start(from.right(), from.center().y());
    const QPointF end(to.left(), to.center().y());
    QPainterPath path(start);
    const QPointF bend(std::min(std::abs(end.y() - start.y()), 22.0), 0);
    path.cubicTo(start + bend, end - bend, end);
    path.moveTo(end + QPointF(-5, -3.5));
    path.lineTo(end);
    path.lineTo(end + QPointF(-5, 3.5));
    painter.drawPath(path);
}

} // namespace

TimelinePainter::TimelinePainter(const Timeline& timeline, QSize size, Interval view, int scroll)
    : timeline_(timeline), size_(size), view_(view) {
    const QFontMetrics metrics(smallFont());
    lineHeight_ = metrics.height();
    area_ =
        QRect({}, size).adjusted(metrics.horizontalAdvance("Queue 00") + 12, 0, -12, -2 * lineHeight_ - 10);

    int rows = 0;
    int fixed = 0;
    for (const Track& track : timeline.tracks) {
        fixed += lineHeight_ + laneHeadingGap + laneGap * static_cast<int>(track.lanes.size());
        for (const Lane& lane : track.lanes)
            rows += static_cast<int>(lane.rows.size());
    }
    rowHeight_ = std::clamp((area_.height() - fixed) / std::max(rows, 1), lowestRow, tallestRow);
    wholeHeight_ = size.height() - area_.height() + fixed + rows * rowHeight_;

    int top = area_.top() - scroll;
    for (const Track& track : timeline.tracks) {
        top += lineHeight_ + laneHeadingGap;
        laneTops_.emplace_back();
        for (const Lane& lane : track.lanes) {
            laneTops_.back().push_back(top);
            top += static_cast<int>(lane.rows.size()) * rowHeight_ + laneGap;
        }
    }
}

double TimelinePainter::timeAt(double x) const {
    return view_.low + (x - area_.left()) / std::max(area_.width(), 1) * (view_.high - view_.low);
}

double TimelinePainter::xOf(Nanoseconds time) const {
    const double share = (static_cast<double>(time.count()) - view_.low) / (view_.high - view_.low);
    // Far out of view, pixels would overflow the painter's integers.
    return area_.left() + std::clamp(share, -1.0, 2.0) * area_.width();
}

Nanoseconds TimelinePainter::perPixel() const {
    return rounded(timeAt(1) - timeAt(0));
}

std::optional<CommandRef> TimelinePainter::commandAt(QPointF position) const {
    if (!area_.contains(position.toPoint()))
        return std::nullopt;
    for (std::uint32_t track = 0; track < laneTops_.size(); ++track) {
        for (std::size_t lane = 0; lane < laneTops_[track].size(); ++lane) {
            const std::vector<TimelineRow>& rows = timeline_.tracks[track].lanes[lane].rows;
            const double row = (position.y() - laneTops_[track][lane]) / rowHeight_;
            if (row < 0 || row >= static_cast<double>(rows.size()))
                continue;
            if (const auto event = eventAt(rows[static_cast<std::size_t>(row)], rounded(timeAt(position.x())),
                                           3 * perPixel()))
                return CommandRef{track, *event};
        }
    }
    return std::nullopt;
}

QRectF TimelinePainter::boxOf(CommandRef command) const {
    const Track& track = timeline_.tracks.at(command.track);
    const PlacedCommand* placed = findCommand(track, command.event);
    if (placed == nullptr)
        return {};
    const Event& event = track.result->events[command.event];
    const double left = xOf(event.started - track.origin);
    const int top = laneTops_[command.track][placed->lane] + static_cast<int>(placed->row) * rowHeight_;
    return {left, top + 1.0, std::max(xOf(event.ended - track.origin) - left, 2.0),
            rowHeight_ - waitHeight - 2.0};
}

void TimelinePainter::paint(QPainter& painter, std::size_t colour, const TimelineHighlight& highlight) const {
    painter.fillRect(QRect({}, size_), colours().surface);
    painter.setFont(smallFont());
    paintAxis(painter);
    paintLegend(painter, colour);
    for (std::size_t track = 0; track < timeline_.tracks.size(); ++track)
        paintTrack(painter, track, colour);

    painter.setClipRect(area_.adjusted(-1, 0, 1, 0));
    painter.setRenderHint(QPainter::Antialiasing);
    if (highlight.hovered)
        painter.fillRect(boxOf(*highlight.hovered), translucent(colours().surface, 0.35F));
    paintSelection(painter, highlight);
}

void TimelinePainter::paintLegend(QPainter& painter, std::size_t colour) const {
    const int top = size_.height() - lineHeight_ - 1;
    int left = area_.left();
    painter.setPen(colours().muted);
    for (const Activity activity : activities) {
        if (!shows(timeline_, activity))
            continue;
        const int height = activity < Activity::Kernel ? waitHeight : 9;
        painter.fillRect(left, top + (lineHeight_ - height) / 2, 12, height,
                         activityColour(activity, colour));
        const QString title = toQt(titleOf(activity));
        painter.drawText(left + 17, top + painter.fontMetrics().ascent(), title);
        left += painter.fontMetrics().horizontalAdvance(title) + 31;
    }
    const QRect rest(QPoint(left, top), QPoint(area_.right(), size_.height()));
    const QString title = "Time since the first command was queued";
    if (painter.fontMetrics().horizontalAdvance(title) < rest.width())
        painter.drawText(rest, Qt::AlignRight, title);
}

void TimelinePainter::paintAxis(QPainter& painter) const {
    const int room = painter.fontMetrics().horizontalAdvance("000.000000 ms") + 8;
    painter.setPen(colours().muted);
    for (const Tick& tick :
         ticksFor({.unit = "ns"}, view_, static_cast<std::size_t>(std::max(area_.width() / room, 2)))) {
        const int x = qRound(xOf(rounded(tick.at)));
        painter.fillRect(x, area_.top(), 1, area_.height() + 3, colours().track);
        const QString label = toQt(tick.label);
        const int width = painter.fontMetrics().horizontalAdvance(label);
        painter.drawText(std::min(x - width / 2, size_.width() - width),
                         area_.bottom() + 5 + painter.fontMetrics().ascent(), label);
    }
    painter.fillRect(area_.left(), area_.bottom() + 1, area_.width(), 1, colours().line);
}

void TimelinePainter::paintTrack(QPainter& painter, std::size_t track, std::size_t colour) const {
    const Track& shown = timeline_.tracks[track];
    painter.setClipRect(QRect(0, area_.top(), size_.width(), area_.height()));
    const int baseline = laneTops_[track].front() - 2 - painter.fontMetrics().descent();
    QFont strong = smallFont();
    strong.setWeight(QFont::DemiBold);
    painter.setFont(strong);
    painter.setPen(colours().text);
    painter.drawText(2, baseline, toQt(shown.title));
    const int summaryLeft =
        std::max(painter.fontMetrics().horizontalAdvance(toQt(shown.title)) + 12, area_.left() + 4);
    painter.setFont(smallFont());
    painter.setPen(colours().muted);
    painter.drawText(summaryLeft, baseline, toQt(shown.summary));

    for (std::size_t lane = 0; lane < shown.lanes.size(); ++lane) {
        int top = laneTops_[track][lane];
        const std::vector<TimelineRow>& rows = shown.lanes[lane].rows;
        const int height = static_cast<int>(rows.size()) * rowHeight_;
        painter.drawText(QRect(2, top, area_.left() - 8, rowHeight_ - 2), Qt::AlignVCenter | Qt::TextDontClip,
                         toQt(shown.lanes[lane].title));
        painter.fillRect(area_.left() - 5, top, 2, height - 1, colours().line);
        for (const TimelineRow& row : rows) {
            if (top + rowHeight_ > area_.top() && top < area_.bottom())
                paintRow(painter, row, top, colour);
            top += rowHeight_;
        }
    }
}

void TimelinePainter::paintRow(QPainter& painter, const TimelineRow& row, int top, std::size_t colour) const {
    // Bars of one pixel, one pixel apart, would only shimmer.
    const Nanoseconds resolution = 2 * perPixel();
    const int barHeight = rowHeight_ - waitHeight - 2;
    for (const Activity activity : activities) {
        const QColor fill = activityColour(activity, colour);
        const bool waiting = activity < Activity::Kernel;
        for (const Block& block :
             blocksIn(row, activity, rounded(view_.low), rounded(view_.high), resolution)) {
            const int left = std::max(qRound(xOf(block.from)), area_.left());
            const int width = std::min(qRound(xOf(block.to)), area_.right() + 1) - left;
            // A pixel of space tells one command from the next.
            const int drawn = std::max(width > 3 ? width - 1 : width, 1);
            if (waiting)
                painter.fillRect(left, top + barHeight + 2, drawn, waitHeight - 1, fill);
            else
                painter.fillRect(left, top + 1, drawn, barHeight, fill);
        }
    }
}

void TimelinePainter::paintSelection(QPainter& painter, const TimelineHighlight& highlight) const {
    if (!highlight.selected)
        return;
    const CommandRef selected = *highlight.selected;
    const Track& track = timeline_.tracks.at(selected.track);
    const Event& event = track.result->events.at(selected.event);
    const QRectF box = boxOf(selected);

    // The row's own line merges the waits of many commands, so this one's are drawn over it.
    const double submitted = xOf(event.submitted.value_or(event.started) - track.origin);
    const double queued = event.queued ? xOf(*event.queued - track.origin) : submitted;
    const double y = box.bottom() + 2;
    painter.setPen(QPen(colours().text, 2, Qt::DotLine, Qt::FlatCap));
    painter.drawLine(QLineF(queued, y, submitted, y));
    painter.setPen(QPen(colours().text, 2, Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(QLineF(submitted, y, box.left(), y));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(box);

    painter.setPen(QPen(colours().text, 1.4));
    if (event.after && findCommand(track, *event.after) != nullptr)
        paintArrow(painter, boxOf({selected.track, *event.after}), box);
    constexpr std::size_t mostArrows = 64;
    for (std::size_t index = 0; index < std::min(highlight.dependants.size(), mostArrows); ++index)
        paintArrow(painter, box, boxOf({selected.track, highlight.dependants[index]}));
}

} // namespace clgauge::gui
