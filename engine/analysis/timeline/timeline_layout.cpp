#include "analysis/timeline/timeline_layout.h"

#include "analysis/timeline/timeline_phases.h"
#include "text/figures.h"

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

constexpr double laneGap = 2;
constexpr double trackHeadingGap = 8;
constexpr double waitHeight = 3;
constexpr double tallestRow = 36;

Shape activityShape(Activity activity, Box box, std::size_t colour) {
    if (activity == Activity::Queued)
        return {Look::Queued, box};
    if (activity == Activity::Submitted || activity == Activity::Wait)
        return {Look::Submitted, box};
    return {Look::Mark, box, activityColour(activity, colour)};
}

Nanoseconds wholeNanoseconds(double time) {
    return Nanoseconds{std::llround(time)};
}

double shareCovered(const Stretches& stretches, Nanoseconds from, Nanoseconds to) {
    return to > from ? static_cast<double>(timeCovered(stretches, from, to).count()) /
                           static_cast<double>((to - from).count())
                     : 0;
}

/// Room for the lanes' titles, up to a fifth of the width.
double laneTitlesWidth(const Timeline& timeline, double width, const TextMeasure& text) {
    std::string longest = "Queue 00";
    for (const Track& track : timeline.tracks) {
        for (const Lane& lane : track.lanes)
            longest = lane.title.size() > longest.size() ? lane.title : longest;
    }
    return std::round(std::min(text.width(longest), width / 5));
}

/// As much as fits of its name and its length. One without a name is told by its colour and its number.
std::string barLabel(const CommandLabel& label, const Block& block, double room, const TextMeasure& text) {
    // Measuring is slow, so words that cannot fit in the narrowest letters are not measured.
    const auto letters = static_cast<std::size_t>(room / (0.36 * text.lineHeight));
    const auto fits = [&](const std::string& words) {
        return words.size() <= letters && text.width(words) <= room;
    };
    constexpr std::size_t shortestWithLength = 10;
    std::string number = std::to_string(block.event + 1);
    if (letters >= shortestWithLength) {
        const std::string duration = ", " + formatDuration(block.to - block.from);
        std::string full = label.name.empty() ? std::string(titleOf(label)) + ' ' + number + duration
                                              : label.name + duration;
        if (fits(full))
            return full;
        if (label.name.empty() && fits('#' + number + duration))
            return '#' + number + duration;
    }
    if (!label.name.empty())
        return letters > 3 ? cutToFit(label.name, room, text) : "";
    return fits(number) ? number : "";
}

} // namespace

TimelineLayout::TimelineLayout(const Timeline& timeline, double width, double height, const TextMeasure& text,
                               Interval view, double scroll)
    : timeline_(timeline), height_(height),
      axes_({.unit = "ns", .range = view}, {},
            {laneTitlesWidth(timeline, width, text), 0, width, height - text.lineHeight - 3}, text) {
    const double heading = text.lineHeight + trackHeadingGap;
    double rows = 0;
    double fixed = 0;
    for (const Track& track : timeline.tracks) {
        fixed += heading + laneGap * static_cast<double>(track.lanes.size());
        for (const Lane& lane : track.lanes)
            rows += static_cast<double>(lane.rows.size());
    }
    const double lowestRow = std::min(text.lineHeight, tallestRow);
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
    const CommandPlace place = track.places.at(command.event);
    const TracedCommand& traced = track.trace.commands[command.event];
    const double left = xOf(traced.started);
    const double top = laneTops_[command.track][place.lane] + place.row * rowHeight_;
    return {left, top + 1, std::max(xOf(traced.ended), left + 2), top + rowHeight_ - waitHeight - 1};
}

std::uint32_t TimelineLayout::trackAt(double y) const {
    std::uint32_t track = 0;
    while (track + 1 < laneTops_.size() &&
           y >= laneTops_[track + 1].front() - axes_.text().lineHeight - trackHeadingGap)
        ++track;
    return track;
}

Drawing TimelineLayout::drawOverview(std::size_t colour, double height) const {
    const Box strip{area().left, 1, area().right, height - 1};
    const auto length = static_cast<double>(std::max(timeline_.length, Nanoseconds{1}).count());
    const auto placeOf = [&](double time) { return std::round(strip.left + strip.width() * time / length); };
    const auto timeOf = [&](double x) { return wholeNanoseconds((x - strip.left) / strip.width() * length); };
    const double viewLeft = std::min(placeOf(timeAt(area().left)), strip.right - 3);
    const Box view{viewLeft, strip.top, std::clamp(placeOf(timeAt(area().right)), viewLeft + 3, strip.right),
                   strip.bottom};

    Drawing drawing;
    drawing.back.push_back({Look::Tick, Lettering{"Busy", {2, height / 2}, Lettering::Anchor::Start}});
    drawing.back.push_back({Look::Grid, strip});
    // Each track has a band of its own, as far as there is room.
    constexpr std::size_t mostBands = 8;
    const std::size_t bands = std::min(timeline_.tracks.size(), mostBands);
    for (std::size_t band = 0; band < bands; ++band) {
        const double bandHeight = std::floor(strip.height() / static_cast<double>(bands));
        const double bottom = strip.bottom - static_cast<double>(bands - 1 - band) * bandHeight;
        const double fullHeight = bands > 1 ? std::max(bandHeight - 1, 1.0) : bandHeight;
        constexpr int columnWidth = 2;
        for (int column = 0; column < static_cast<int>(strip.width()); column += columnWidth) {
            const double left = strip.left + column;
            const double right = std::min(left + columnWidth, strip.right);
            // Of a timeline shorter than the strip is wide, each column still spans a nanosecond.
            const Nanoseconds from = timeOf(left);
            const double busy = shareCovered(timeline_.tracks[band].running, from,
                                             std::max(timeOf(right), from + Nanoseconds{1}));
            if (busy > 0)
                drawing.back.push_back(
                    {.form = Box{left, bottom - std::ceil(busy * fullHeight), right, bottom},
                     .colour = colour,
                     .opacity = right > view.left && left < view.right ? 0.8 : 0.35});
        }
    }
    if (view.width() < strip.width())
        drawing.front.push_back({Look::Frame, view});
    return drawing;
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
    for (const Activity activity : timeline_.shown) {
        const double half = isWaitBefore(activity) ? 1 : 5;
        const std::string title(titleOf(activity));
        shapes.push_back(activityShape(activity, {left, y - half, left + 12, y + half}, colour));
        shapes.push_back({Look::Tick, Lettering{title, {left + 17, y}, Lettering::Anchor::Start}});
        left += std::round(text.width(title)) + 31;
    }
    const std::string title = !timeline_.shown.empty() && isOnHost(timeline_.shown.back())
                                  ? "Time since the first call"
                                  : "Time since the first command was queued";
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
    write(Look::Heading, track.trace.title, {2, heading});
    write(Look::Note, track.trace.summary,
          {std::max(boldness * axes_.text().width(track.trace.title) + 12, area().left + 4), heading});

    for (std::size_t lane = 0; lane < track.lanes.size(); ++lane) {
        double top = laneTops_[index][lane];
        const std::vector<TimelineRow>& rows = track.lanes[lane].rows;
        if (top > area().bottom || top + static_cast<double>(rows.size()) * rowHeight_ < area().top)
            continue;
        write(Look::Tick, cutToFit(track.lanes[lane].title, area().left - 9, axes_.text()),
              {2, top + rowHeight_ / 2 - 1});
        shapes.push_back({Look::Grid, Box{area().left - 5, top, area().left - 3,
                                          top + static_cast<double>(rows.size()) * rowHeight_ - 1}});
        for (const TimelineRow& row : rows) {
            if (top + rowHeight_ > area().top && top < area().bottom)
                addRow(shapes, row, top, colour, track, tips);
            top += rowHeight_;
        }
    }
}

void TimelineLayout::addRow(std::vector<Shape>& shapes, const TimelineRow& row, double top,
                            std::size_t colour, const Track& track, Tips tips) const {
    // Bars of one pixel, one pixel apart, would only shimmer.
    const Nanoseconds resolution = 2 * perPixel();
    const double bottom = top + rowHeight_ - 1;
    for (const Activity activity : timeline_.shown) {
        for (const Block& block : blocksIn(row, activity, wholeNanoseconds(timeAt(area().left)),
                                           wholeNanoseconds(timeAt(area().right)), resolution)) {
            const double left = std::max(std::round(xOf(block.from)), area().left);
            const double width = std::min(std::round(xOf(block.to)), area().right) - left;
            // A pixel of space tells one command from the next.
            const double right = left + std::max(width > 3 ? width - 1 : width, 1.0);
            shapes.push_back(activityShape(activity,
                                           isWaitBefore(activity)
                                               ? Box{left, bottom + 1 - waitHeight, right, bottom}
                                               : Box{left, top + 1, right, bottom - waitHeight},
                                           colour));
            if (isWaitBefore(activity))
                continue;
            if (block.several) {
                // A solid bar would hide how much of the time the device stood idle.
                shapes.back().opacity =
                    std::lerp(0.3, 1.0, shareCovered(row.of(activity), block.from, block.to));
                continue;
            }
            if (tips == Tips::With)
                shapes.back().tip = describeCommand(track, block.event);
            constexpr double inset = 2;
            const double scale =
                std::min((rowHeight_ - waitHeight - 2) / (0.78 * axes_.text().lineHeight), 1.0);
            const double room = std::max(right - left - 2 * inset, 0.0) / scale;
            std::string label = barLabel(track.trace.labelOf(block.event), block, room, axes_.text());
            if (!label.empty())
                shapes.push_back({Look::Inscription,
                                  Lettering{.text = std::move(label),
                                            .at = {(left + right) / 2, (top + 1 + bottom - waitHeight) / 2},
                                            .scale = scale}});
        }
    }
}

} // namespace clgauge
