#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

// What the layer and the programs agree on. They come from one build, and a log lasts only as long as its
// run.
namespace clgauge::logged {

inline constexpr const char* folderVariable = "CLGAUGE_RECORDING";
/// The hostClock() at which the program was started.
inline constexpr const char* startVariable = "CLGAUGE_RECORDING_START";
/// Such as "blur=32x4 sum=driver ", each ended by a space.
inline constexpr const char* localSizesVariable = "CLGAUGE_LOCAL_SIZES";
/// On Linux, a link on the library path to the loader whose place the layer has taken.
inline constexpr const char* displacedLoader = "libclgauge-displaced-loader.so";

inline constexpr const char* logExtension = ".calls";
inline constexpr std::uint64_t logMagic = 0x31'676F'6C67'6C63;
inline constexpr std::size_t mostDependencies = 64;
inline constexpr std::size_t longestText = 4096;

/// In nanoseconds, and the same in every process.
inline std::int64_t hostClock() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Each process has a log, which is this header and then records.
struct LogHeader {
    std::uint64_t magic;
    std::uint64_t length; ///< With the header. It moves once a record is whole, so a kill tears nothing.
    std::uint64_t commands;
    std::uint64_t launches;
    std::uint64_t full; ///< The file could not grow, and later records were dropped.
    std::uint64_t pid;
    std::int64_t began;
};

/// A record is its tag and then numbers, each in as few bytes of seven bits as it needs. A text is its length
/// and its bytes. A time is the change from the one before it, and a call is its thread and two times.
/// Devices, queues and kernels are numbered from 0, and commands from 1, by the order of their records.
enum class Tag : std::uint8_t {
    Process = 1, ///< Name.
    AskedSize,   ///< Kernel's name, dimensions, extents.
    Device,      ///< The fields of Device, place on its platform.
    Queue,       ///< Device, out of order, profiled by the program.
    Kernel,      ///< The fields of Kernel, with three required extents.
    /// Call, queue, kind, type, blocking, count and distances of its dependencies. Then for a launch: kernel,
    /// resize, dimensions and for each global, local and offset. Otherwise: bytes, host memory.
    Command,
    /// Distance from the latest command, Completion. If timed: device, time seen, time since its call began,
    /// and the four timestamps, each as a change.
    Completed,
    HostCall, ///< Call, work, queue + 1, bytes.
    Build,    ///< Call, step, origin, digest, succeeded.
    Extension ///< The name of a function that enqueues past the layer.
};

/// Makes a small change in either direction a small number.
constexpr std::uint64_t foldSign(std::uint64_t change) {
    return (change << 1U) ^ (0 - (change >> 63U));
}

constexpr std::uint64_t unfoldSign(std::uint64_t folded) {
    return (folded >> 1U) ^ (0 - (folded & 1U));
}

} // namespace clgauge::logged
