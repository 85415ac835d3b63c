#pragma once

#include "analysis/timeline/command_trace.h"
#include "model/run.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Where each profiled command goes on a timeline, free of how it is drawn.
namespace clgauge {

Activity activityOf(CommandKind kind);

/// As its activity's, or the word itself for a kind from a newer clgauge.
std::string_view titleOf(CommandKind kind);

/// Times are since the track's origin.
struct Block {
    Nanoseconds from{};
    Nanoseconds to{};
    std::uint32_t event = 0; ///< Index into CommandTrace::commands of its first command.
    bool several = false;    ///< Stands for commands that overlap, or are too close to tell apart.
};

/// In order of time, without overlaps.
struct Stretches {
    std::vector<Block> blocks;
    std::vector<Nanoseconds> before; ///< For each block, the length of all earlier ones. Empty for waits.
};

struct TimelineRow {
    std::array<Stretches, activities.size()> byActivity;

    const Stretches& of(Activity activity) const { return byActivity.at(static_cast<std::size_t>(activity)); }
};

/// A queue, or the host. It has a row for each command that ran at the same time, up to mostRows.
struct Lane {
    static constexpr std::size_t mostRows = 32;

    std::string title;
    std::vector<TimelineRow> rows;
};

struct CommandPlace {
    std::uint32_t lane = 0; ///< Index into Track::lanes.
    std::uint32_t row = 0;
};

struct Track {
    /// Its times start at zero, it has a summary, and its dependencies are in the order of their commands.
    CommandTrace trace;
    Nanoseconds length{};
    std::vector<Lane> lanes;
    std::vector<CommandPlace> places; ///< For each command.
    Stretches running;                ///< When any command ran on a device.
};

/// Tracks share one scale, and each starts at zero.
struct Timeline {
    std::vector<Track> tracks;
    Nanoseconds length{};
    std::string caption;         ///< How to read it; without tracks, why there are none.
    std::vector<Activity> shown; ///< Those that occur, in their order.
};

/// One command of a timeline.
struct CommandRef {
    std::uint32_t track = 0;
    std::uint32_t event = 0; ///< Index into CommandTrace::commands.

    bool operator==(const CommandRef&) const = default;
};

/// A track for each trace that has commands. With `stackWaiting`, a command takes up its row from when it is
/// queued.
Timeline timelineOf(std::vector<CommandTrace> traces, bool stackWaiting = false);

struct TimelineRequest {
    std::string device;
    std::string benchmark;
    std::optional<QueueMode> queue; ///< Unset for a track in each mode that was measured.
    bool everySample = false;       ///< Otherwise the median of the samples whose events were kept.
    bool stackWaiting = false;

    bool operator==(const TimelineRequest&) const = default;
};

/// From the headline results.
Timeline timelineOf(const Run& run, const TimelineRequest& request);

/// What to draw between two times. Neighbours shorter than `resolution` (a pixel, say) are merged, so the
/// cost and the number of blocks follow the number of pixels, however many commands there are.
std::vector<Block> blocksIn(const TimelineRow& row, Activity activity, Nanoseconds from, Nanoseconds to,
                            Nanoseconds resolution);

/// The event that ran nearest to `time`, within `tolerance`; failing that, one that was waiting then.
std::optional<std::uint32_t> eventAt(const TimelineRow& row, Nanoseconds time, Nanoseconds tolerance);

/// How much of the time between the two is covered.
Nanoseconds timeCovered(const Stretches& stretches, Nanoseconds from, Nanoseconds to);

} // namespace clgauge
