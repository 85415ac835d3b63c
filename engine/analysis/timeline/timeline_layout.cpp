#include "analysis/timeline/timeline_layout.h"

#include "analysis/timeline/timeline_phases.h"

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

constexpr double laneGap = 2;
constexpr double trackHeadingGap = 8;
constexpr double waitHeight = 3;
constexpr double lowestRow = 13;
constexpr double tallestRow = 36;

bool isWait(Activity activity) {
    return activity < Activity::Kernel;
}

Shape activityShape(Activity activity, Box box, std::size_t colour) {
    if (isWait(activity))
        return {activity == Activity::Queued ? Look::Queued : Look::Submitted, box};
    return {Look::Mark, box,
            colour + static_cast<std::size_t>(activity) - static_cast<std::size_t>(Activity::Kernel)};
}

Nanoseconds wholeNanoseconds(double time) {
    return Nanoseconds{std::llround(time)};
}

bool showsActivity(const Timeline& timeline, Activity activity) {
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

} // namespace

TimelineLayout::TimelineLayout(const Timeline& timeline, double width, double height, const TextMeasure& text,
                               Interval view, double scroll)
    : timeline_(timeline), height_(height),
      axes_({.unit = "ns", .range = view}, {},
            {std::round(text.width("Queue 00")), 0, width, height - text.lineHeight - 3}, text) {
    const double heading = text.lineHeight + trackHeadingGap;
    double rows = 0;
    double fixed = 0;
    for (const Track& track : timeline.tracks) {
        fixed += heading + laneGap * static_cast<double>(track.lanes.size());
        for (const Lane& lane : track.lanes)
            rows += static_cast<double>(lane.rows.size());
    }
    rowHeight_ =
        std::clamp(std::floor((area().height() - fixed) / std::max(rows, 1.0)), lowestRow, tallestRow);
    wholeHeight_ = height - area().height() + fixed + rows * rowHeight_;

    double top = area().top - scroll;
    for (const Track& track : timeline.tracks) {
        top += heading;
        laneTops_.emplace_back();
        for (const Lane& lane : track.lanes) {
            laneTops_.back().push_back(top);
            top += static_cast<double>(lane.rows.size()) * rowHeight_ + laneGap;
        }
    }
}

TimelineLayout TimelineLayout::whole(const Timeline& timeline, double width, const TextMeasure& text) {
    const Interval view{0, static_cast<double>(std::max(timeline.length, Nanoseconds(1)).count())};
    constexpr double least = 100;
    const double height = TimelineLayout(timeline, width, least, text, view, 0).wholeHeight();
    return {timeline, width, height, text, view, 0};
}

Nanoseconds TimelineLayout::perPixel() const {
    return wholeNanoseconds(timeAt(1) - timeAt(0));
}

std::optional<CommandRef> TimelineLayout::commandAt(Spot at) const {
    if (!area().contains(at))
        return std::nullopt;
    for (std::uint32_t track = 0; track < laneTops_.size(); ++track) {
        for (std::size_t lane = 0; lane < laneTops_[track].size(); ++lane) {
            const std::vector<TimelineRow>& rows = timeline_.tracks[track].lanes[lane].rows;
            const double row = (at.y - laneTops_[track][lane]) / rowHeight_;
            if (row < 0 || row >= static_cast<double>(rows.size()))
                continue;
            if (const auto event = eventAt(rows[static_cast<std::size_t>(row)],
                                           wholeNanoseconds(timeAt(at.x)), 3 * perPixel()))
                return CommandRef{track, *event};
        }
    }
    return std::nullopt;
}

Box TimelineLayout::boxOf(CommandRef command) const {
    const Track& track = timeline_.tracks.at(command.track);
    const PlacedCommand* placed = findCommand(track, command.event);
    if (placed == nullptr)
        return {};
    const Event& event = track.result->events[command.event];
    const double left = xOf(event.started - track.origin);
    const double top = laneTops_[command.track][placed->lane] + placed->row * rowHeight_;
    return {left, top + 1, std::max(xOf(event.ended - track.origin), left + 2),
            top + rowHeight_ - waitHeight - 1};
}

Drawing TimelineLayout::draw(std::size_t colour, Tips tips) const {
    Drawing drawing = axes_.draw();
    drawing.clip = {0, area().top, area().right + 12, area().bottom};
    for (std::size_t track = 0; track < timeline_.tracks.size(); ++track)
        addTrack(drawing.clipped, track, colour, tips);
    addLegend(drawing.front, colour);
    return drawing;
}

void TimelineLayout::addLegend(std::vector<Shape>& shapes, std::size_t colour) const {
    const TextMeasure& text = axes_.text();
    const double y = std::floor(height_ - text.lineHeight / 2 - 1);
    double left = area().left;
    for (const Activity activity : activities) {
        if (!showsActivity(timeline_, activity))
            continue;
        const double half = isWait(activity) ? 1 : 5;
        const std::string title(titleOf(activity));
        shapes.push_back(activityShape(activity, {left, y - half, left + 12, y + half}, colour));
        shapes.push_back({Look::Tick, Lettering{title, {left + 17, y}, Lettering::Anchor::Start}});
        left += std::round(text.width(title)) + 31;
    }
    const std::string title = "Time since the first command was queued";
    if (left + text.width(title) < area().right)
        shapes.push_back({Look::Tick, Lettering{title, {area().right, y}, Lettering::Anchor::End}});
}

void TimelineLayout::addTrack(std::vector<Shape>& shapes, std::size_t index, std::size_t colour,
                              Tips tips) const {
    const Track& track = timeline_.tracks[index];
    const auto write = [&](Look look, const std::string& text, Spot at) {
        shapes.push_back({look, Lettering{text, at, Lettering::Anchor::Start}});
    };
    constexpr double boldness = 1.06;
    const double heading = laneTops_[index].front() - 2 - axes_.text().lineHeight / 2;
    write(Look::Heading, track.title, {2, heading});
    write(Look::Note, track.summary,
          {std::max(boldness * axes_.text().width(track.title) + 12, area().left + 4), heading});

    for (std::size_t lane = 0; lane < track.lanes.size(); ++lane) {
        double top = laneTops_[index][lane];
        const std::vector<TimelineRow>& rows = track.lanes[lane].rows;
        write(Look::Tick, track.lanes[lane].title, {2, top + rowHeight_ / 2 - 1});
        shapes.push_back({Look::Grid, Box{area().left - 5, top, area().left - 3,
                                          top + static_cast<double>(rows.size()) * rowHeight_ - 1}});
        for (const TimelineRow& row : rows) {
            if (top + rowHeight_ > area().top && top < area().bottom)
                addRow(shapes, row, top, colour, tips == Tips::With ? &track : nullptr);
            top += rowHeight_;
        }
    }
}

void TimelineLayout::addRow(std::vector<Shape>& shapes, const TimelineRow& row, double top,
                            std::size_t colour, const Track* tipped) const {
    // Bars of one pixel, one pixel apart, would only shimmer.
    const Nanoseconds resolution = 2 * perPixel();
    const double bottom = top + rowHeight_ - 1;
    for (const Activity activity : activities) {
        for (const Block& block : blocksIn(row, activity, wholeNanoseconds(timeAt(area().left)),
                                           wholeNanoseconds(timeAt(area().right)), resolution)) {
            const double left = std::max(std::round(xOf(block.from)), area().left);
            const double width = std::min(std::round(xOf(block.to)), area().right) - left;
            // A pixel of space tells one command from the next.
            const double right = left + std::max(width > 3 ? width - 1 : width, 1.0);
            shapes.push_back(activityShape(activity,
                                           isWait(activity)
                                               ? Box{left, bottom + 1 - waitHeight, right, bottom}
                                               : Box{left, top + 1, right, bottom - waitHeight},
                                           colour));
            if (tipped && !isWait(activity) && !block.several)
                shapes.back().tip = describeCommand(*tipped, block.event);
        }
    }
}

} // namespace clgauge
