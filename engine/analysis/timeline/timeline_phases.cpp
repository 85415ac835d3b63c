#include "analysis/timeline/timeline_phases.h"

#include "rules/hues.h"
#include "text/figures.h"
#include "text/lists.h"
#include "text/spreadsheet_text.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

std::string_view titleOf(CommandPhase phase) {
    constexpr auto titles = std::to_array<std::string_view>({"Queued", "Submitted", "Running"});
    return titles.at(static_cast<std::size_t>(phase));
}

std::string readable(double nanoseconds) {
    return formatDuration(Nanoseconds{std::llround(nanoseconds)});
}

std::vector<double> phaseDurations(const CommandTrace& trace, CommandPhase phase, std::string_view title) {
    const std::vector<bool> counted = mapped(trace.labels, [&](const CommandLabel& label) {
        return title.empty() ? !isOnHost(label.activity) : titleOf(label) == title;
    });
    std::vector<double> values;
    for (const TracedCommand& command : trace.commands) {
        if (const auto duration = counted[command.label] ? durationOf(command, phase) : std::nullopt)
            values.push_back(static_cast<double>(duration->count()));
    }
    return values;
}

/// As percentile(), without sorting a million values.
double selectPercentile(std::vector<double>& values, double share) {
    const double place = share * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
    std::nth_element(values.begin(), below, values.end());
    const double above = below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
    return std::lerp(*below, above, place - std::floor(place));
}

} // namespace

std::size_t activityColour(Activity activity, std::size_t device) {
    constexpr std::array hues{greyHue, greyHue,  blueHue, orangeHue, greenHue,
                              pinkHue, amberHue, greyHue, purpleHue};
    static_assert(hues.size() == activities.size());
    if (activity == Activity::Kernel)
        return device;
    const std::size_t hue = hues.at(static_cast<std::size_t>(activity));
    return hue == device % hueCount ? blueHue : hue;
}

std::optional<CommandRef> commandAcross(const Timeline& timeline, CommandRef from, int direction) {
    const Track& own = timeline.tracks.at(from.track);
    const CommandPlace place = own.places.at(from.event);
    std::vector<const TimelineRow*> rows;
    std::vector<std::uint32_t> tracks;
    for (std::uint32_t track = 0; track < timeline.tracks.size(); ++track) {
        for (const Lane& lane : timeline.tracks[track].lanes) {
            for (const TimelineRow& row : lane.rows)
                rows.push_back(&row);
        }
        tracks.resize(rows.size(), track);
    }
    const std::size_t now = placeIn(rows, &own.lanes[place.lane].rows[place.row]);
    if (direction > 0 ? now + 1 == rows.size() : now == 0)
        return std::nullopt;
    const std::size_t next = direction > 0 ? now + 1 : now - 1;
    const TracedCommand& command = own.trace.commands[from.event];
    const auto event =
        eventAt(*rows[next], command.started + (command.ended - command.started) / 2, timeline.length);
    return event ? std::optional(CommandRef{tracks[next], *event}) : std::nullopt;
}

std::string describeCommand(const Track& track, std::uint32_t event) {
    const TracedCommand& command = track.trace.commands.at(event);
    const CommandLabel& label = track.trace.labelOf(event);
    std::string text(titleOf(label));
    if (command.launch > 0)
        text += fmt::format(", launch {}", command.launch);
    if (!label.detail.empty())
        text += '\n' + label.detail;
    text += fmt::format("\n{}, no. {}\nStarts at {}", track.trace.lanes.at(command.lane), event + 1,
                        formatDuration(command.started));
    if (isOnHost(label.activity))
        return text + "\nTakes " + formatDuration(command.ended - command.started);
    for (const CommandPhase phase : {CommandPhase::Queued, CommandPhase::Submitted, CommandPhase::Running}) {
        const auto duration = durationOf(command, phase);
        text += fmt::format("\n{}: {}", titleOf(phase), duration ? formatDuration(*duration) : "not known");
    }
    constexpr std::size_t mostListed = 6;
    const std::vector<std::uint32_t> earlier = prerequisitesOf(track, event);
    if (earlier.size() > mostListed)
        text += "\nWaited for " + formatCount(earlier.size(), "command");
    else if (!earlier.empty())
        text += "\nWaited for no. " +
                formatList(mapped(earlier, [](std::uint32_t index) { return std::to_string(index + 1); }));
    return text;
}

std::vector<std::uint32_t> prerequisitesOf(const Track& track, std::uint32_t event) {
    const std::vector<Dependency>& all = track.trace.dependencies;
    std::vector<std::uint32_t> prerequisites;
    for (auto next = std::partition_point(all.begin(), all.end(),
                                          [event](const Dependency& each) { return each.command < event; });
         next != all.end() && next->command == event; ++next)
        prerequisites.push_back(next->waitedFor);
    return prerequisites;
}

std::vector<std::uint32_t> dependantsOf(const Track& track, std::uint32_t event) {
    std::vector<std::uint32_t> dependants;
    for (const Dependency& dependency : track.trace.dependencies) {
        if (dependency.waitedFor == event)
            dependants.push_back(dependency.command);
    }
    return dependants;
}

std::optional<CommandRef> longestNamed(const Timeline& timeline, std::string_view name) {
    std::optional<CommandRef> found;
    Nanoseconds longest{-1};
    for (std::uint32_t track = 0; track < timeline.tracks.size(); ++track) {
        const CommandTrace& trace = timeline.tracks[track].trace;
        for (std::uint32_t event = 0; event < trace.commands.size(); ++event) {
            const Nanoseconds length = trace.commands[event].ended - trace.commands[event].started;
            if (length > longest && trace.labelOf(event).name == name) {
                longest = length;
                found = {track, event};
            }
        }
    }
    return found;
}

std::string describeRange(const Track& track, Nanoseconds from, Nanoseconds to) {
    if (to <= from)
        return "At " + formatDuration(from);
    return fmt::format("{}, device busy {}", formatDuration(to - from),
                       formatPercent(static_cast<double>(timeCovered(track.running, from, to).count()) /
                                     static_cast<double>((to - from).count())));
}

std::string tabbedData(const Timeline& timeline, Nanoseconds from, Nanoseconds to) {
    constexpr std::size_t mostLines = 100'000;
    const auto cellOf = [](std::optional<Nanoseconds> time) {
        return time ? std::to_string(time->count()) : "";
    };
    std::string text = tabbedLine({"Track", "No.", "Name", "Lane", "Start (ns)", "Queued (ns)",
                                   "Submitted (ns)", "Running (ns)", "Details"});
    std::size_t lines = 0;
    for (const Track& track : timeline.tracks) {
        const CommandTrace& trace = track.trace;
        for (std::uint32_t event = 0; event < trace.commands.size(); ++event) {
            const TracedCommand& command = trace.commands[event];
            if (command.ended < from || command.started > to || ++lines > mostLines)
                continue;
            const CommandLabel& label = trace.labelOf(event);
            text += tabbedLine({trace.title, std::to_string(event + 1), std::string(titleOf(label)),
                                trace.lanes[command.lane], cellOf(command.started),
                                cellOf(durationOf(command, CommandPhase::Queued)),
                                cellOf(durationOf(command, CommandPhase::Submitted)),
                                cellOf(durationOf(command, CommandPhase::Running)), label.detail});
        }
    }
    if (lines > mostLines)
        text += fmt::format("Left out: {}. Zoom in to copy them.\n",
                            formatCount(lines - mostLines, "more command"));
    return text;
}

Chart phaseHistogram(const Track& track, CommandPhase phase, std::size_t colour, std::string_view title) {
    Chart chart{.title =
                    fmt::format("{}: time {}", title.empty() ? std::string_view(track.trace.title) : title,
                                lowerCase(titleOf(phase)))};
    std::vector<double> values = phaseDurations(track.trace, phase, title);
    if (values.empty()) {
        chart.caption = "The driver gave no usable timestamps for this phase.";
        return chart;
    }
    const double shortest = *std::min_element(values.begin(), values.end());
    const double longest = *std::max_element(values.begin(), values.end());

    // Timestamps are whole nanoseconds, so a narrower bin would leave false gaps.
    const double bins = std::clamp(std::ceil(2 * std::sqrt(static_cast<double>(values.size()))), 8.0, 48.0);
    const double width = std::ceil((longest - shortest + 1) / bins);
    const auto binOf = [&](double value) { return static_cast<std::size_t>((value - shortest) / width); };
    std::vector<std::size_t> counts(binOf(longest) + 1);
    for (const double value : values)
        ++counts[binOf(value)];
    Series bars{.style = SeriesStyle::Bars, .colour = colour};
    for (const std::size_t count : counts) {
        const double low = shortest + width * static_cast<double>(bars.points.size());
        bars.points.push_back({.x = low + width / 2,
                               .y = static_cast<double>(count),
                               .tip = fmt::format("{} to {}: {} of {} commands", readable(low),
                                                  readable(low + width), count, values.size())});
    }
    const auto tallest = static_cast<double>(*std::max_element(counts.begin(), counts.end()));
    constexpr double headroom = 1.45;
    chart.x = {
        .title = "Duration", .unit = "ns", .range = {std::max(0.0, shortest - width), longest + 2 * width}};
    chart.y = {.title = "Count", .unit = "commands", .range = {0, tallest * headroom}};
    chart.series.push_back(std::move(bars));
    for (const auto& [name, share] : {std::pair{"median", 0.5}, {"p90", 0.9}, {"p99", 0.99}}) {
        const double at = selectPercentile(values, share);
        chart.guides.push_back({true, at, name});
        chart.caption += fmt::format("{}{} {}", chart.caption.empty() ? "" : ", ", name, readable(at));
    }
    chart.caption += fmt::format(", longest {}", readable(longest));
    return chart;
}

} // namespace clgauge
