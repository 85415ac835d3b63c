#pragma once

#include "worker/measure/bench/bench.h"

#include <vector>

namespace clgauge {

enum class Profiling { On, Off, OffWithoutEvents };

/// The queues of one mode.
class Queues {
public:
    /// Does without profiling, and reports that, where the driver refuses it. Throws Unsupported where the
    /// driver refuses or drops out-of-order execution, and cl::Error otherwise.
    Queues(Bench& bench, QueueMode mode, Profiling profiling = Profiling::On);

    bool profiled() const { return profiled_; }
    std::size_t indexFor(std::size_t stream) const { return stream % queues_.size(); }
    const cl::Queue& forStream(std::size_t stream) const { return queues_[indexFor(stream)]; }

    void finish() const;

private:
    void openWithProfilingOrWithout(Bench& bench, QueueMode mode);
    void open(const Bench& bench, std::size_t count, cl_command_queue_properties properties);

    std::vector<cl::Queue> queues_;
    bool profiled_;
    cl::Events events_;
};

} // namespace clgauge
