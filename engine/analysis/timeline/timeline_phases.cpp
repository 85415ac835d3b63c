#include "analysis/timeline/timeline_phases.h"

#include "rules/statistics.h"
#include "text/figures.h"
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

} // namespace

std::optional<Nanoseconds> durationOf(const Event& event, CommandPhase phase) {
    if (phase == CommandPhase::Running)
        return event.ended - event.started;
    if (!event.submitted)
        return std::nullopt;
    if (phase == CommandPhase::Submitted)
        return event.started - *event.submitted;
    return event.queued ? std::optional(*event.submitted - *event.queued) : std::nullopt;
}

std::string describeCommand(const Track& track, std::uint32_t event) {
    const Event& command = track.result->events.at(event);
    std::string text = fmt::format("{} {} on queue {}\nStarts at {}", titleOf(command.kind), event + 1,
                                   command.queue + 1, formatDuration(command.started - track.origin));
    for (const CommandPhase phase : {CommandPhase::Queued, CommandPhase::Submitted, CommandPhase::Running}) {
        const auto duration = durationOf(command, phase);
        text += fmt::format("\n{}: {}", titleOf(phase), duration ? formatDuration(*duration) : "not known");
    }
    if (command.after)
        text += fmt::format("\nWaited for command {}", *command.after + 1);
    return text;
}

std::vector<std::uint32_t> dependantsOf(const Track& track, std::uint32_t event) {
    std::vector<std::uint32_t> dependants;
    for (const PlacedCommand& command : track.commands) {
        if (track.result->events[command.event].after == event)
            dependants.push_back(command.event);
    }
    return dependants;
}

Chart phaseHistogram(const Track& track, CommandPhase phase, std::size_t colour) {
    Chart chart{.title = fmt::format("{}: time {}", track.title, lowerCase(titleOf(phase)))};
    std::vector<double> values;
    for (const PlacedCommand& command : track.commands) {
        if (const auto duration = durationOf(track.result->events[command.event], phase))
            values.push_back(static_cast<double>(duration->count()));
    }
    if (values.empty()) {
        chart.caption = "The driver gave no usable timestamps for this phase.";
        return chart;
    }
    std::sort(values.begin(), values.end());

    // Timestamps are whole nanoseconds, so a narrower bin would leave false gaps.
    const double bins = std::clamp(std::ceil(2 * std::sqrt(static_cast<double>(values.size()))), 8.0, 48.0);
    const double width = std::ceil((values.back() - values.front() + 1) / bins);
    Series bars{.style = SeriesStyle::Bars, .colour = colour};
    double tallest = 0;
    for (auto next = values.begin(); next != values.end();) {
        const double low = values.front() + width * static_cast<double>(bars.points.size());
        const bool last = static_cast<double>(bars.points.size()) >= bins;
        const auto end = last ? values.end() : std::lower_bound(next, values.end(), low + width);
        const auto count = static_cast<double>(end - next);
        bars.points.push_back({.x = low + width / 2,
                               .y = count,
                               .tip = fmt::format("{} to {}: {} of {} commands", readable(low),
                                                  readable(low + width), end - next, values.size())});
        tallest = std::max(tallest, count);
        next = end;
    }
    constexpr double headroom = 1.45;
    chart.x = {.title = "Duration",
               .unit = "ns",
               .range = {std::max(0.0, values.front() - width), values.back() + 2 * width}};
    chart.y = {.title = "Count", .unit = "commands", .range = {0, tallest * headroom}};
    chart.series.push_back(std::move(bars));
    for (const auto& [name, share] : {std::pair{"median", 0.5}, {"p90", 0.9}, {"p99", 0.99}}) {
        const double at = percentile(values, share);
        chart.guides.push_back({true, at, name});
        chart.caption += fmt::format("{}{} {}", chart.caption.empty() ? "" : ", ", name, readable(at));
    }
    chart.caption += fmt::format(", longest {}", readable(values.back()));
    return chart;
}

} // namespace clgauge
