#pragma once

#include "worker/measure/bench/bench.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace clgauge {

/// Mesa's llvmpipe leaves any loop after 65,535 rounds, so no kernel may need more than this.
inline constexpr std::size_t mostRounds = 32768;

/// A kernel over a range. The harness picks the local size and pads the range to whole groups, so the
/// kernel must ignore work-items beyond it.
struct Launch {
    const cl::Kernel* kernel = nullptr;
    cl::Range global;
    cl::Offset offset;
    std::size_t groupMultiple = 1; ///< For kernels whose instructions need whole warps.
    bool exact = false;            ///< The range is not padded, since the kernel may not allow it.
};

struct Command {
    Launch launch;
    /// Instead of a launch: enqueues something else, after the given event unless that is null.
    std::function<cl::Event(const cl::Queue&, cl_event)> enqueue;
    CommandKind kind = CommandKind::Kernel;
    cl_command_type type = CL_COMMAND_NDRANGE_KERNEL; ///< A driver may time one type rightly and another not.
    /// Commands of different streams are independent, so the harness may put them on different queues.
    std::size_t stream = 0;
    std::optional<std::size_t> after; ///< An earlier command of the same stream that must end first.
    bool waited = false;              ///< The host waits for all queues before it goes on.
};

/// The work of one sample, at one size. It knows nothing of queues, local sizes, timers or statistics.
class Workload {
public:
    Workload() = default;
    virtual ~Workload() = default;
    Workload(const Workload&) = delete;
    Workload& operator=(const Workload&) = delete;

    /// Before every sample, for a kernel whose local memory grows with its groups.
    virtual void useLocalSize(const LocalSize& /*size*/) {}

    virtual std::vector<Command> commands() = 0;
    virtual Work work() const = 0;

    /// Before every sample: makes the outputs wrong.
    virtual void poison() = 0;

    /// After every sample: throws WrongOutput unless all the work that work() counts was done, and done
    /// right.
    virtual void verify() = 0;
};

/// One way to do a benchmark's work. Calibration doubles the scale from `smallest`, and the work must grow
/// in proportion.
struct Variant {
    Parameters parameters;
    std::size_t smallest = 1;
    std::size_t largest = 1;
    std::function<std::unique_ptr<Workload>(Bench&, std::size_t scale)> make;
    /// With Mark::Unadvertised the variant is an attempt: if it fails, the feature is just not there.
    std::vector<Mark> marks;
    /// Calibration goes on to this scale even past its target time, as long as batches stay short. A
    /// result that falls short of it is marked.
    std::size_t wanted = 0;
    /// Its work-items are counted from the device's compute units (spreadOf()), so widen() checks them.
    bool spread = false;
    /// It only tries a compiler's own built-in for speed, so it need not build, and needs no mark.
    bool dispensable = false;
    /// If set, it makes the same launch with half the rounds, which must then take half the time.
    decltype(make) halved = {};

    bool isAttempt() const {
        return std::find(marks.begin(), marks.end(), Mark::Unadvertised) != marks.end();
    }
};

/// A Variant::make that constructs Kind(bench, scale, arguments...).
template <class Kind, class... Arguments>
auto maker(Arguments... arguments) {
    return [=](Bench& bench, std::size_t scale) -> std::unique_ptr<Workload> {
        return std::make_unique<Kind>(bench, scale, arguments...);
    };
}

/// One result of a benchmark. Its fastest variant is the one that is measured.
struct Point {
    Parameters parameters;
    std::vector<Variant> variants;
    Timer timer = Timer::Device; ///< The host's, where the events leave out a part of the work.
    /// Its kernel has never run on the hardware that it is for. Whatever fails then is not put down to the
    /// driver: the point is skipped with the reason, and there is no finding.
    bool unproven = false;
    /// If it is skipped, even by a crash, the case gets another turn with Case::fallback.
    bool hasFallback = false;
    /// It can draw more power than a device may for long, so a second result gives the rate that lasts.
    bool sustainedToo = false;
};

enum class Method {
    Rate,      ///< Timed by events.
    Sustained, ///< As Rate, for the case's duration.
    // The rest are about what the host waits for, so its clock times them.
    Unobserved, ///< Without profiling or events, which can double the cost of a launch.
    Latency,    ///< As Unobserved, untuned, and in turns with a profiled queue, whose phases are results too.
    Building,   ///< Samples are long, so they are few and have no warm-up.
    ProfilingCost, ///< Queues with and without profiling take turns.
};

struct Definition {
    Benchmark benchmark;
    /// The headline first. Throws Unsupported.
    std::function<std::vector<Point>(Bench&, const Case&)> points;
    Method method = Method::Rate;
    /// In-order queues that it needs even in the in-order mode.
    std::size_t ownQueues = 1;
    /// Instead of points, for a check that is no matter of sampling: gives the one result.
    std::function<Result(Bench&)> check;
};

} // namespace clgauge
