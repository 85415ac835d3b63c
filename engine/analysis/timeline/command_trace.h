#pragma once

#include "model/result.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What a timeline is made from, whether a benchmark's events or a recording of another program.
namespace clgauge {

/// What a stretch of a row shows. In drawing order.
enum class Activity {
    Queued, ///< This and the next are the waits before a command, and never a command's own.
    Submitted,
    Kernel,
    Upload,
    Download,
    Other, ///< On the device: a copy, a fill, a map.
    Build, ///< From here on, they are the host's.
    Wait,
    BlockingCall
};

inline constexpr std::array activities{Activity::Queued, Activity::Submitted, Activity::Kernel,
                                       Activity::Upload, Activity::Download,  Activity::Other,
                                       Activity::Build,  Activity::Wait,      Activity::BlockingCall};

constexpr bool isWaitBefore(Activity activity) {
    return activity < Activity::Kernel;
}

constexpr bool isOnHost(Activity activity) {
    return activity >= Activity::Build;
}

/// For a legend: "Queued", "Kernel".
std::string_view titleOf(Activity activity);

/// What many commands have in common.
struct CommandLabel {
    Activity activity = Activity::Kernel;
    std::string name;   ///< "unsharp", "clFinish". Empty where the activity says it all.
    std::string detail; ///< "global 1920x1080, local 16x16", "4 MiB".
};

/// The name, or else the activity's title.
std::string_view titleOf(const CommandLabel& label);

/// A command on a device, or a stretch of the host's time. A trace has one clock, with any origin.
struct TracedCommand {
    std::uint32_t lane = 0;   ///< Index into CommandTrace::lanes.
    std::uint32_t label = 0;  ///< Index into CommandTrace::labels.
    std::uint32_t launch = 0; ///< Which launch of its kernel it is, from 1. Otherwise 0.
    std::optional<Nanoseconds> queued;
    std::optional<Nanoseconds> submitted;
    Nanoseconds started{};
    Nanoseconds ended{};
};

/// Both are indices into CommandTrace::commands.
struct Dependency {
    std::uint32_t command = 0;
    std::uint32_t waitedFor = 0;
};

struct CommandTrace {
    std::string title;              ///< Above its lanes: a queue mode, a program.
    std::string summary;            ///< Beside the title. If empty, the timeline words one.
    std::vector<std::string> lanes; ///< "Host", "Queue 1", from the top. One without commands is not shown.
    std::vector<CommandLabel> labels;
    std::vector<TracedCommand> commands; ///< Numbered from 1, and stepped through, in this order.
    std::vector<Dependency> dependencies;

    const CommandLabel& labelOf(std::uint32_t command) const { return labels.at(commands.at(command).label); }
};

/// "8 commands in 1.20 ms", of those on a device. `withOverlap` adds ", timestamps overlap 7.4 times".
std::string summaryOf(const CommandTrace& trace, bool withOverlap);

} // namespace clgauge
