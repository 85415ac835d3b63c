#pragma once

#include "worker/measure/bench/bench.h"
#include "worker/opencl/command_buffer.h"

#include <optional>
#include <vector>

namespace clgauge {

enum class Profiling { On, Off, OffWithoutEvents };

/// The queues of one mode.
class Queues {
public:
    /// Does without profiling, and reports that, where the driver refuses it. Throws Unsupported where the
    /// driver refuses or drops out-of-order execution or has no command buffers to use, and cl::Error
    /// otherwise.
    Queues(Bench& bench, QueueMode mode, Profiling profiling = Profiling::On);

    /// Whether each command has timestamps. The launches in a command buffer have none.
    bool profiled() const { return profiled_ && !records(); }
    /// Whether launches go through command buffers, which only the host's clock times.
    bool records() const { return commandBufferCalls_.has_value(); }
    /// An empty one for the queue, where records().
    cl::CommandBuffer commandBuffer() const { return {commandBufferCalls_.value(), queues_.front()}; }

    std::size_t indexFor(std::size_t stream) const { return stream % queues_.size(); }
    const cl::Queue& forStream(std::size_t stream) const { return queues_[indexFor(stream)]; }

    void finish() const;

private:
    void openWithProfilingOrWithout(Bench& bench, QueueMode mode);
    void findCommandBuffers(const Bench& bench);
    void open(const Bench& bench, std::size_t count, cl_command_queue_properties properties);

    std::vector<cl::Queue> queues_;
    bool profiled_;
    cl::Events events_;
    std::optional<cl::CommandBufferCalls> commandBufferCalls_;
};

} // namespace clgauge
