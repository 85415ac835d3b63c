#pragma once

#include "model/protocol/messages.h"
#include "rules/local_size_rules.h"
#include "worker/measure/bench/device_facts.h"
#include "worker/opencl/queue.h"

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>

namespace clgauge {

class ConditionWatch;

using Clock = std::chrono::steady_clock;

/// Macros that a kernel source is built with.
using Defines = Parameters;

struct Buffer {
    cl::Memory memory;
    std::size_t bytes = 0;

    cl_mem get() const { return memory.get(); }
    std::size_t words() const { return bytes / sizeof(std::uint32_t); }
};

/// What a worker has learnt of its device's timing so far.
struct Experience {
    std::optional<Nanoseconds> roundTrip; ///< The shortest that any batch took on the host's clock.
    std::optional<bool> timerTrusted;     ///< By the last case that was long enough to tell.
    std::optional<std::size_t> reach;     ///< See reachOf().
    /// Whether the events of each type of transfer tell its length. One that is missing has not been judged.
    std::map<cl_command_type, bool> transferTimers;
    /// How many times wider than its compute units suggest the device has proved; see widen().
    std::optional<std::size_t> widening;

    bool distrusts(cl_command_type type) const {
        return transferTimers.contains(type) && !transferTimers.at(type);
    }
};

/// One device, open for work: its context, its programs and its share of memory.
class Bench {
public:
    /// Throws cl::Error.
    Bench(cl_platform_id platform, cl_device_id device, DeviceFacts facts, const protocol::Send& send);

    const DeviceFacts& device() const { return facts_; }
    const cl::Context& context() const { return context_; }

    /// In order and without profiling, for all that is not timed.
    const cl::Queue& service();

    /// Builds the source as it is, under the deadline for builds. Throws cl::BuildError.
    cl::Program build(std::string_view source, const std::string& options = {});

    /// Builds the source after the defines and prelude.cl, once.
    const cl::Program& program(std::string_view source, const Defines& defines,
                               const std::string& options = {});
    static std::string assemble(std::string_view source, const Defines& defines);

    /// Builds what `rewrite` makes of the binary of a program(), once.
    const cl::Program& rewritten(const cl::Program& original, std::string (*rewrite)(std::string));

    template <class... Arguments>
    cl::Kernel kernel(std::string_view source, const Defines& defines, const char* name,
                      const Arguments&... arguments) {
        cl::Kernel made(program(source, defines), name);
        made.setArguments(arguments...);
        return made;
    }

    LaunchLimits launchLimits(const cl::Kernel& kernel, std::size_t dimensions = 1) const;

    /// Runs a 1-D kernel on the service queue and waits. It must ignore work-items past `items`.
    void run(const cl::Kernel& kernel, std::size_t items);

    Buffer buffer(std::size_t bytes, cl_mem_flags flags = CL_MEM_READ_WRITE, void* host = nullptr);

    /// The largest size, a power of two, of which each lane may have `count` buffers.
    std::size_t largestBuffer(std::size_t count) const;

    /// The most that buffers of a size that is not ours to choose may take together.
    std::uint64_t mostMemory() const { return std::uint64_t{3} * memory_; }

    /// How many copies of a workload run side by side and share the memory.
    std::size_t lanes() const { return lanes_; }
    void setLanes(std::size_t lanes) { lanes_ = lanes; }

    /// After an allocation failed: keeps later buffers well under the size of the last. False when they
    /// are already as small as is useful.
    bool shrinkMemory();
    bool memoryShrunk() const { return shrunkTo_.has_value(); }

    /// Tells the supervisor that work goes on. Never call it inside a timed region: it wakes a process.
    void step(protocol::Phase phase);
    void send(const protocol::Message& message) const;
    void report(Finding finding) const;
    /// Reports only the first finding of its kind.
    void reportOnce(Finding finding);

    void spoil() { spoiled_ = true; }
    bool spoiled() const { return spoiled_; }

    /// In bytes, of the device's own memory, where a sensor tells it.
    std::optional<std::uint64_t> freeMemory() const;

    Experience experience;
    ConditionWatch* watch = nullptr; ///< From the first job that measures.
    bool unproven = false;           ///< Of the Point in hand.

private:
    const protocol::Send& send_;
    DeviceFacts facts_;
    cl::Context context_;
    std::optional<cl::Queue> service_;
    std::map<std::tuple<const char*, Defines, std::string>, cl::Program> programs_;
    std::map<const cl::Program*, cl::Program> rewritten_;
    std::map<std::string, LocalSize> serviceSizes_; ///< At which run() last launched each kernel.
    std::size_t memory_;
    std::size_t lanes_ = 1;
    std::size_t recentBuffer_ = 0;
    std::optional<std::size_t> shrunkTo_;
    std::optional<protocol::Phase> phase_;
    Clock::time_point lastStep_;
    std::set<std::string> reported_;
    bool spoiled_ = false;
};

/// The global size rounded up to whole groups.
cl::Range padded(cl::Range global, const LocalSize& local);

} // namespace clgauge
