#pragma once

#include "model/protocol/kernel_messages.h"
#include "model/run.h"

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace clgauge {

/// An entry in a machine's list of drivers.
struct Registration {
    Driver driver;    ///< With a problem where the entry is of no use.
    std::string flaw; ///< What clgauge read past in the entry, though a loader would not.
};

} // namespace clgauge

// What a supervisor and a worker say to each other, one JSON object to a line. The worker speaks first
// (Hello) and ends its answer to each job with Done.
namespace clgauge::protocol {

inline constexpr int version = 3;
inline constexpr std::size_t longestLine = std::size_t{16} << 20;

/// The driver that a worker loads. It is the same in every request to one worker.
struct DriverChoice {
    std::string library;
    bool direct = false;
};

/// A device as discovery found it. The worker takes these properties instead of asking again, so a query
/// that crashes is met only once.
struct Target {
    DriverChoice driver;
    Platform platform;
    Device device;
    bool busy = false; ///< When it was last measured, so that a new worker need not wait for others again.
};

struct ListDevices {
    DriverChoice driver;
    /// Steps that ended an earlier worker (by Step::key), and the error to record instead of taking them.
    std::map<std::string, std::string> avoid;
};

struct InspectDevice {
    Target target;
};

struct ProbeDevice {
    Target target;
    std::size_t first = 0; ///< How many probes earlier workers have dealt with.
};

/// What calibration and tuning chose for a case's headline, so that any worker can sample it again.
struct Recipe {
    std::size_t variant = 0; ///< Index into its point's.
    std::size_t scale = 0;
    std::optional<std::size_t> widening;
    LocalSize localSize;
    Timer timer = Timer::Device;
    Nanoseconds batch{}; ///< How long one took once the device was warm.

    bool operator==(const Recipe&) const = default;
};

struct RunCase {
    Target target;
    Case job;
    std::optional<Recipe> again; ///< Asks for one more round of the headline, and for nothing else.
};

struct KernelRequest {
    Target target;
    KernelTask task;
};

/// Answered with Waiting while another run has the device. The worker then holds it until it ends.
struct TakeTurn {
    Device device;
};

/// Answered with InCall even while the driver hangs.
struct WhichCall {};

/// Answered with a Found for each thing on the worker's machine that may keep a driver from working.
struct FindObstacles {};

/// A GPU that some driver lists.
struct ListedGpu {
    std::uint64_t vendor = 0; ///< Its PCI id.
    std::string address;      ///< "0000:c1:00.0", without its domain or empty where the driver tells less.
};

/// Answered with a Found for the GPUs that the worker's machine has besides these.
struct FindUnlistedGpus {
    std::vector<ListedGpu> listed;
    std::vector<std::string> libraries; ///< Of the drivers that are installed.
};

/// The first and last request to the first worker on another machine. It answers with RelayReady, and from
/// then on both sides speak in the frames of relay_frame.h.
struct BecomeRelay {
    std::chrono::milliseconds patience{}; ///< It ends after hearing nothing for this long.
};

using Request = std::variant<ListDevices, InspectDevice, ProbeDevice, RunCase, WhichCall, BecomeRelay,
                             KernelRequest, FindObstacles, FindUnlistedGpus, TakeTurn>;

struct Hello {
    int protocol = version;
    std::vector<Benchmark> benchmarks;
};

enum class Phase { Start, Query, Build, Run };

/// Restarts the supervisor's deadline, with the phase's length.
struct Step {
    Phase phase = Phase::Run;
    std::string key; ///< While listing: "0/devices", "0/CL_PLATFORM_NAME" or "0/1/CL_DEVICE_NAME".
};

/// The OpenCL function in progress, sent when asked and as a crashing worker's last words.
struct InCall {
    std::string call;
};

struct LoaderOpened {
    std::string library;
};

/// The file that the driver's name led to, with links resolved. Sent after a listing, where known.
struct DriverFile {
    std::string path;
};

/// Sent again, with its problem, if the platform turns out to have no devices.
struct PlatformListed {
    Platform platform;
};

struct DeviceListed {
    Device device; ///< Its platform is the platform's ordinal, and it has no id yet.
};

struct Inspected {
    std::optional<KernelLimits> kernel;
    std::string kernelProblem;
    Properties properties; ///< Those that need a context.
};

/// Before the probe runs, and again with what was observed.
struct Probing {
    Claim claim;
    bool finished = false;
};

/// The result being worked on, which is what a crash or a hang will be recorded against.
/// With the status Skipped it is an attempt at something unadvertised, and a fault is only the answer "no".
struct Measuring {
    Result result;
    double fraction = 0;   ///< Of the case.
    bool unproven = false; ///< The kernel has never run on such a device, so a crash may be its own fault.
    bool hasFallback =
        false; ///< If the headline is skipped now, the case is worth a turn with Case::fallback.
};

/// Unfinished results, with every sample so far. One without a figure has failed since it was last sent.
struct Sampled {
    std::vector<Result> results;
};

enum class Wait {
    Over,
    ForTurn,  ///< Another clgauge is measuring the device.
    ForOthers ///< Another program is using it.
};

/// Sent when the worker begins to wait, and when it goes on.
struct Waiting {
    Wait wait = Wait::Over;
};

struct Measured {
    Result result;
    std::optional<Recipe> recipe; ///< With a headline that has further rounds to come.
};

/// The supervisor adds the driver and the device, to the fields and in front of the message.
struct Found {
    Finding finding;
};

/// Why a task for a user's kernel ended early, where asking again can finish it.
enum class Shortfall {
    None,
    DataMissing,   ///< The task needs data files that this worker has not been sent.
    HeaderMissing, ///< A source with computed includes lacks a header. A KernelBuilt has the compiler's log.
    SizesLeft,     ///< One local size has cost the worker, and others are left.
};

struct Done {
    std::string problem; ///< Why the job could not be done, if so.
    Shortfall shortfall = Shortfall::None;
    bool spoiled = false; ///< The driver's state is in doubt: the next job needs a new worker.
};

struct RelayReady {
    std::string system;
    std::string processor;
    Boot boot;
    std::vector<Registration> drivers;
    std::vector<Driver> windowsDrivers; ///< To open one by one if the loader fails.
    std::optional<double> usableCores;
};

using Message = std::variant<Hello, Step, InCall, LoaderOpened, DriverFile, PlatformListed, DeviceListed,
                             Inspected, Probing, Measuring, Measured, Found, Done, RelayReady, KernelBuilt,
                             KernelKept, OutputBlock, OutputListed, Sampled, Waiting>;

using Send = std::function<void(const Message&)>;

/// One line, with its newline.
std::string toLine(const Request& request);
std::string toLine(const Message& message);

/// Throw InputError for a line that is anything else. A Hello of another protocol version is returned
/// with nothing but that version.
Request parseRequest(std::string_view line);
Message parseMessage(std::string_view line);

} // namespace clgauge::protocol
