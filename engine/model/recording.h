#pragma once

#include "model/local_size.h"
#include "model/run.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What another program did with OpenCL. Counts and totals cover all of it; only the timeline is cut short.
namespace clgauge {

enum class RecordedKind { Kernel, Upload, Download, Copy, Fill, Map, Unmap, Marker, Other };

/// What the host does in a call.
enum class HostWork { Build, Setup, Wait, Enqueue };

struct ProgramFacts {
    std::string name;                 ///< Without its folder.
    std::vector<std::string> command; ///< With its arguments. Exports leave it out unless asked.
    int exitStatus = 0;               ///< As a shell gives it: 128 more than a signal that ended it.
    int signal = 0;
    std::size_t processes = 0; ///< Those that used OpenCL.
    Nanoseconds elapsed{};

    bool operator==(const ProgramFacts&) const = default;
};

struct RecordedDevice {
    std::string name;
    std::string platform;
    std::string driverVersion;
    std::uint32_t computeUnits = 0;
    bool sharesHostMemory = false;
    std::uint64_t commands = 0;
    Nanoseconds busy{}; ///< While at least one command ran.

    bool operator==(const RecordedDevice&) const = default;
};

struct RecordedQueue {
    std::uint32_t device = 0; ///< Index into Recording::devices, as everywhere below.
    bool outOfOrder = false;

    bool operator==(const RecordedQueue&) const = default;
};

/// A kernel's launches at one pair of sizes.
struct LaunchShape {
    LocalSize global;
    LocalSize local;       ///< Empty where the driver chose.
    bool replaced = false; ///< The local size is that of --local-size, and not the program's.
    std::uint64_t launches = 0;
    Nanoseconds total{};
    Nanoseconds lowerQuartile{}; ///< As a kernel's.
    Nanoseconds median{};
    Nanoseconds upperQuartile{};

    bool operator==(const LaunchShape&) const = default;
};

/// All launches of one name on one device.
struct RecordedKernel {
    static constexpr std::size_t mostShapes = 32;

    std::string name;
    std::uint32_t device = 0;
    std::uint64_t launches = 0;
    std::uint64_t untimed = 0; ///< Launches that failed, never ended, or had impossible timestamps.
    Nanoseconds total{};
    Nanoseconds shortest{};
    Nanoseconds lowerQuartile{}; ///< The quartiles and the median are right to within 1%.
    Nanoseconds median{};
    Nanoseconds upperQuartile{};
    Nanoseconds longest{};
    std::uint64_t longestLaunch = 0; ///< Which launch of this name that was, from 1: the N of --capture.
    std::size_t preferredMultiple = 0;
    std::vector<LaunchShape> shapes; ///< The first mostShapes that were seen, by falling total.

    bool operator==(const RecordedKernel&) const = default;
};

struct CommandTally {
    std::uint64_t count = 0;
    std::uint64_t bytes = 0;
    Nanoseconds total{};

    bool operator==(const CommandTally&) const = default;
};

/// All commands of one kind but Kernel on one device.
struct RecordedTransfer {
    static constexpr std::uint64_t smallBytes = 64 << 10;

    RecordedKind kind = RecordedKind::Upload;
    std::uint32_t device = 0;
    CommandTally all;
    CommandTally untimed;
    CommandTally smallOnes; ///< The timed uploads or downloads of less than smallBytes.
    CommandTally pageable;  ///< The other timed ones, if to or from memory that the driver did not allocate.

    bool operator==(const RecordedTransfer&) const = default;
};

/// The builds of one source or binary with the same options.
struct RecordedBuild {
    std::vector<std::string> kernels; ///< A few that were made from it, which is all that names it.
    bool fromBinary = false;
    bool various = false; ///< Stands for all builds whose code is not known, so they may differ.
    std::uint64_t count = 0;
    std::uint64_t failed = 0;
    Nanoseconds total{};
    Nanoseconds first{};

    bool operator==(const RecordedBuild&) const = default;
};

/// The time in which no device ran a command, by what the host was doing. With `busy` it adds up to the
/// program's elapsed time. Where threads do several of these at once, the first counts.
struct IdleTime {
    Nanoseconds building{};
    Nanoseconds firstLaunches{}; ///< While the driver readies a kernel for sizes that are new to it.
    Nanoseconds settingUp{};     ///< Listing devices, and making contexts, queues and buffers.
    Nanoseconds waiting{};       ///< For commands that had yet to start, or had ended already.
    Nanoseconds enqueueing{};
    // In none of those calls:
    Nanoseconds before{};  ///< until the first command starts,
    Nanoseconds between{}; ///< between commands,
    Nanoseconds after{};   ///< and once the last has ended.

    Nanoseconds recording{}; ///< clgauge's own work in the program. This counts before all others.

    bool operator==(const IdleTime&) const = default;
};

/// All calls of one function.
struct CallTally {
    std::string function;
    HostWork work = HostWork::Wait;
    std::uint64_t count = 0;
    Nanoseconds total{};

    bool operator==(const CallTally&) const = default;
};

/// Times are since the program's start, on the host's clock.
struct RecordedCommand {
    static constexpr std::size_t mostDependencies = 16;

    RecordedKind kind = RecordedKind::Kernel;
    std::uint32_t queue = 0;             ///< Index into Recording::queues.
    std::optional<std::uint32_t> kernel; ///< Index into Recording::kernels.
    LocalSize global;
    LocalSize local;
    std::uint64_t launch = 0; ///< Which launch of this name, from 1: the N of --capture.
    std::uint64_t bytes = 0;
    std::vector<std::uint32_t> after; ///< Indices of the commands that it waited for.
    std::optional<Nanoseconds> queued;
    std::optional<Nanoseconds> submitted;
    Nanoseconds started{};
    Nanoseconds ended{};

    bool operator==(const RecordedCommand&) const = default;
};

/// A build, a wait, or another call that took at least shortestOther.
struct RecordedCall {
    static constexpr Nanoseconds shortestOther{50'000};

    std::uint32_t function = 0; ///< Index into Recording::functions.
    std::uint32_t thread = 0;   ///< From 0, over all processes.
    Nanoseconds started{};
    Nanoseconds ended{};

    bool operator==(const RecordedCall&) const = default;
};

/// What costs time, or what is wrong with the recording itself. Exports pass it on, so it names no path.
struct RecordingFinding {
    std::string kind; ///< Stable, for scripts. docs/recording.md lists them.
    Severity severity = Severity::Note;
    std::string message;
    std::string advice;
    std::optional<Nanoseconds> cost; ///< The measured time that it concerns.
    std::string kernel;              ///< Where it is about one.

    bool operator==(const RecordingFinding&) const = default;
};

struct Recording {
    /// Of commands, and of calls.
    static constexpr std::size_t mostOnTimeline = 50'000;

    Environment environment;
    ProgramFacts program;
    std::vector<RecordedDevice> devices; ///< Those that had a queue.
    std::vector<RecordedQueue> queues;   ///< Those of `commands`.
    std::vector<RecordedKernel> kernels; ///< By falling total, like the next three.
    std::vector<RecordedTransfer> transfers;
    std::vector<RecordedBuild> builds;
    std::vector<CallTally> functions;
    Nanoseconds busy{}; ///< While any device ran a command.
    IdleTime idle;
    std::vector<RecordingFinding> findings; ///< What is wrong first, and then by falling cost.
    std::vector<RecordedCommand> commands;  ///< The earliest that were timed, as they were enqueued.
    std::vector<RecordedCall> calls;        ///< Over the same time.

    bool operator==(const Recording&) const = default;
};

/// The names in files, as in model/names.h.
constexpr auto namesOf(RecordedKind) {
    return std::to_array<std::string_view>(
        {"kernel", "upload", "download", "copy", "fill", "map", "unmap", "marker", "other"});
}
constexpr auto namesOf(HostWork) {
    return std::to_array<std::string_view>({"build", "setup", "wait", "enqueue"});
}

} // namespace clgauge
