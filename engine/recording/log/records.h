#pragma once

#include "model/local_size.h"

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What a recorded program did, as log_reader.h yields it. Processes, devices, queues and kernels are each
// numbered from 0 in the order of their records, and a record comes before the first use of its number.
// Texts are the driver's or the program's, so they are foreign.
namespace clgauge::logged {

/// Since the program was started, on the host's clock. Devices' timestamps are brought onto the same axis.
using Time = std::chrono::nanoseconds;

struct Process {
    std::uint64_t pid = 0;
    std::string name; ///< Its program's file, without the folder.
    Time began{};     ///< When it first called OpenCL.
};

/// One that several processes use comes once.
struct Device {
    std::string name, vendor, version, driverVersion, platform;
    std::string uuid;       ///< In hexadecimal digits, or empty.
    std::uint64_t type = 0; ///< CL_DEVICE_TYPE.
    std::uint32_t computeUnits = 0;
    bool sharesHostMemory = false;

    bool operator==(const Device&) const = default;
};

struct Queue {
    std::uint32_t process = 0;
    std::uint32_t device = 0;
    bool outOfOrder = false;
    bool profiledByProgram = false;
};

/// Comes before its first launch, and once for each name, program and device.
struct Kernel {
    std::string name;
    std::uint32_t device = 0;
    std::uint64_t program = 0; ///< The `digest` of its Build, or 0.
    // Zero stands for no answer.
    std::uint64_t maxGroupSize = 0;
    std::uint64_t preferredMultiple = 0;
    std::uint64_t localBytes = 0; ///< With the __local arguments of that first launch.
    LocalSize requiredSize;
};

/// The host's time inside one OpenCL function.
struct Call {
    std::uint32_t process = 0;
    std::uint32_t thread = 0; ///< From 0 in each process.
    Time began{}, returned{};
};

enum class CommandKind : std::uint8_t {
    Kernel,
    Write, ///< From the host to the device.
    Read,
    Copy, ///< Within the device.
    Fill,
    Map,
    Unmap,
    Migrate,
    Marker, ///< Or a barrier.
    Other
};

/// Pinned memory is what OpenCL gave the program: a mapped buffer, or SVM.
enum class HostMemory : std::uint8_t { None, Pageable, Pinned };

/// What became of a local size that was asked for in place of the program's.
enum class Resize : std::uint8_t {
    NotAsked,
    Applied,
    OtherDimensions,
    FixedByKernel,
    TooLarge,
    DoesNotDivide,
    Refused
};

/// In this order, and `ended - started` is exactly the device's figure.
struct Stamps {
    Time queued{}, submitted{}, started{}, ended{};
};

enum class Completion : std::uint8_t {
    Timed,
    Untimed,   ///< It completed, and the driver gave no usable timestamps.
    Failed,    ///< The driver accepted it, and then reported an error.
    Unfinished ///< The process ended before it was seen to complete.
};

/// One that the driver accepted.
struct Command {
    std::uint64_t id = 0; ///< Unique in its process, from 1.
    Call call;
    std::uint32_t queue = 0;
    CommandKind kind = CommandKind::Other;
    std::uint32_t type = 0; ///< CL_COMMAND_..., for commandName().
    bool blocking = false;  ///< The host waited for it, throughout `call`.
    Completion completion = Completion::Unfinished;
    std::optional<Stamps> stamps;        ///< With Completion::Timed.
    std::vector<std::uint64_t> waitsFor; ///< Ids in the same process, at most 64. No user events.

    std::uint64_t bytes = 0;
    HostMemory hostMemory = HostMemory::None; ///< Of a Write or a Read.

    // Of a launch. Extents past `dimensions` are 0.
    std::uint32_t kernel = 0;
    std::uint32_t dimensions = 0;
    std::array<std::uint64_t, 3> global{}, offset{};
    std::array<std::uint64_t, 3> local{}; ///< As launched. All 0 where the driver chose.
    Resize resize = Resize::NotAsked;
};

enum class HostWork : std::uint8_t {
    Finish,
    WaitForEvents,
    Flush,
    FindDevices,
    CreateContext,
    CreateQueue,
    CreateMemory,
    CreateKernel,
    Layer ///< Its own: collecting timestamps, or saving a launch within that launch's enqueue.
};

struct HostCall {
    Call call;
    HostWork work = HostWork::Finish;
    std::optional<std::uint32_t> queue; ///< Of a Finish or a Flush, and of a WaitForEvents' last event.
    std::uint64_t bytes = 0;            ///< What CreateMemory copied from the host.
};

enum class BuildStep : std::uint8_t { Build, Compile, Link };
enum class ProgramOrigin : std::uint8_t { Unknown, Source, Binary, Il, Linked };

struct Build {
    Call call;
    BuildStep step = BuildStep::Build;
    ProgramOrigin origin = ProgramOrigin::Unknown;
    /// Of the step, the code, the options and the devices' names: equal where the same work was done again.
    /// 0 where the code is not known.
    std::uint64_t digest = 0;
    bool succeeded = true;
};

/// "Write buffer", "Copy image to buffer".
std::string commandName(std::uint32_t type);

/// "clFinish", "Create context".
std::string nameOf(HostWork work);

} // namespace clgauge::logged
