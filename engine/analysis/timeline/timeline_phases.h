#pragma once

#include "analysis/plot/chart.h"
#include "analysis/timeline/timeline.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What the commands of a timeline took, one by one and together.
namespace clgauge {

enum class CommandPhase { Queued, Submitted, Running };

/// Of an Event or a TracedCommand. Unset where a timestamp at either end was left out.
std::optional<Nanoseconds> durationOf(const auto& command, CommandPhase phase) {
    if (phase == CommandPhase::Running)
        return command.ended - command.started;
    if (!command.submitted)
        return std::nullopt;
    if (phase == CommandPhase::Submitted)
        return command.started - *command.submitted;
    return command.queued ? std::optional(*command.submitted - *command.queued) : std::nullopt;
}

/// A kernel has its device's colour. Every other activity has its own, or blue where that is the device's.
std::size_t activityColour(Activity activity, std::size_t device);

/// The command nearest in time on the next row below (1) or above (-1), which may be another track's.
std::optional<CommandRef> commandAcross(const Timeline& timeline, CommandRef from, int direction);

/// Several lines of plain text: name, lane, phases and what it waited for. Commands are numbered from 1.
std::string describeCommand(const Track& track, std::uint32_t event);

/// The commands that this one waited for, and those that waited for it.
std::vector<std::uint32_t> prerequisitesOf(const Track& track, std::uint32_t event);
std::vector<std::uint32_t> dependantsOf(const Track& track, std::uint32_t event);

/// The command of that name that ran longest.
std::optional<CommandRef> longestNamed(const Timeline& timeline, std::string_view name);

/// What a ruler reads: "1.20 ms, device busy 83%".
std::string describeRange(const Track& track, Nanoseconds from, Nanoseconds to);

/// For a spreadsheet: a line for each command that ran between two times, or for the first 100,000.
std::string tabbedData(const Timeline& timeline, Nanoseconds from, Nanoseconds to);

/// How long commands spent in a phase, in ns, with guides at the median, p90 and p99. It counts those with
/// that title, or without one all that ran on a device.
Chart phaseHistogram(const Track& track, CommandPhase phase, std::size_t colour, std::string_view title = {});

} // namespace clgauge
