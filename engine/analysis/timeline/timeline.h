#pragma once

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

/// What a stretch of a row shows: one of the two waits, or a kind of command running. In drawing order.
enum class Activity { Queued, Submitted, Kernel, Upload, Download, Other };

inline constexpr std::array activities{Activity::Queued, Activity::Submitted, Activity::Kernel,
                                       Activity::Upload, Activity::Download,  Activity::Other};

Activity activityOf(CommandKind kind);

/// For a legend: "Queued", "Kernel".
std::string_view titleOf(Activity activity);
/// As its activity's, or the word itself for a kind from a newer clgauge.
std::string_view titleOf(CommandKind kind);

/// Times are since the track's origin.
struct Block {
    Nanoseconds from{};
    Nanoseconds to{};
    std::uint32_t event = 0; ///< Index into Result::events of its first command.
    bool several = false;    ///< Stands for commands that overlap, or are too close to tell apart.
};

struct TimelineRow {
    /// Indexed by Activity. Each list is in order of time and has no overlaps.
    std::array<std::vector<Block>, activities.size()> blocks;
};

/// One queue. It has a row for each command that ran at the same time, up to mostRows.
struct Lane {
    static constexpr std::size_t mostRows = 32;

    std::string title;
    std::vector<TimelineRow> rows;
};

struct PlacedCommand {
    std::uint32_t event = 0; ///< Index into Result::events.
    std::uint32_t lane = 0;
    std::uint32_t row = 0;
};

/// The commands of one result.
struct Track {
    const Result* result = nullptr; ///< Points into the run, which must outlive the track.
    std::string title;              ///< The queue mode.
    std::string summary;            ///< "8 commands in 1.20 ms, timestamps overlap 7.4 times".
    Nanoseconds origin{};           ///< The earliest timestamp, on the clock of the result's events.
    Nanoseconds length{};
    std::vector<Lane> lanes;
    std::vector<PlacedCommand> commands; ///< In the order of Result::events.
};

/// Tracks share one scale, and each starts at zero.
struct Timeline {
    std::vector<Track> tracks;
    Nanoseconds length{};
    std::string caption; ///< How to read it; without tracks, why there are none.
};

/// One command of a timeline.
struct CommandRef {
    std::uint32_t track = 0;
    std::uint32_t event = 0;

    bool operator==(const CommandRef&) const = default;
};

struct TimelineRequest {
    std::string device;
    std::string benchmark;
    std::optional<QueueMode> queue; ///< Unset for a track in each mode that was measured.
    bool everySample = false;       ///< Otherwise the median of the samples whose events were kept.
    bool stackWaiting = false;      ///< A command takes up its row from when it is queued.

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

/// Null for an event that the track does not show.
const PlacedCommand* findCommand(const Track& track, std::uint32_t event);

} // namespace clgauge
