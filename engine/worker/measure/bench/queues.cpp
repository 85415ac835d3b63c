#include "worker/measure/bench/queues.h"

#include "model/spec/error_table.h"
#include "rules/command_buffer_rules.h"
#include "worker/measure/bench/failure.h"

#include <fmt/core.h>

#include <utility>

namespace clgauge {
namespace {

bool advertisesOutOfOrder(const Bench& bench) {
    return bench.device().advertises(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

[[noreturn]] void skipOutOfOrder(Bench& bench, const std::string& reason, Finding finding) {
    finding.severity = advertisesOutOfOrder(bench) ? Severity::Warning : Severity::Note;
    finding.message = reason + " clgauge skipped that mode and ran the others.";
    finding.advice = "Use several in-order queues for independent work.";
    bench.reportOnce(std::move(finding));
    throw Unsupported(reason);
}

// Apple answers CL_INVALID_VALUE where the specification says CL_INVALID_QUEUE_PROPERTIES, so any error
// here means that the mode is refused.
[[noreturn]] void refuseOutOfOrder(Bench& bench, const cl::Error& error) {
    skipOutOfOrder(bench,
                   fmt::format("Out-of-order queues are {}: {}",
                               advertisesOutOfOrder(bench) ? "advertised, but refused" : "not supported",
                               bench.context().explain(error)),
                   {.kind = "queue-refused", .call = error.call(), .error = errorName(error.code())});
}

} // namespace

Queues::Queues(Bench& bench, QueueMode mode, Profiling profiling)
    : profiled_(profiling == Profiling::On),
      events_(profiling == Profiling::OffWithoutEvents ? cl::Events::None : cl::Events::Wanted) {
    openWithProfilingOrWithout(bench, mode);
    if (mode.commandBuffer)
        findCommandBuffers(bench);
    if (mode.outOfOrder && queues_.front().lacks(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE))
        skipOutOfOrder(
            bench,
            fmt::format(
                "Out-of-order queues are {}: the driver accepts the request, but makes an in-order queue.",
                advertisesOutOfOrder(bench) ? "advertised, but not given" : "not supported"),
            {.kind = "queue-refused"});
}

void Queues::openWithProfilingOrWithout(Bench& bench, QueueMode mode) {
    const cl_command_queue_properties order = mode.outOfOrder ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0;
    std::optional<cl::Error> refusal;
    if (profiled_) {
        try {
            open(bench, mode.queues, order | CL_QUEUE_PROFILING_ENABLE);
            return;
        } catch (const cl::Error& error) {
            refusal = error;
            profiled_ = false;
        }
    }
    const std::string explanation = refusal ? bench.context().explain(*refusal) : "";
    try {
        open(bench, mode.queues, order);
    } catch (const cl::Error& error) {
        if (mode.outOfOrder)
            refuseOutOfOrder(bench, error);
        throw;
    }
    if (refusal)
        bench.reportOnce(
            {.kind = "profiling-refused",
             .message = fmt::format("A queue with profiling is refused: {} clgauge used the host's clock.",
                                    explanation),
             .advice = "Time this device's work with the host's clock, around clFinish.",
             .call = refusal->call(),
             .error = errorName(refusal->code())});
}

void Queues::findCommandBuffers(const Bench& bench) {
    const std::string obstacle =
        obstacleToCommandBuffers(bench.device().properties(), profiled_ ? CL_QUEUE_PROFILING_ENABLE : 0);
    if (!obstacle.empty())
        throw Unsupported(obstacle);
    if (!commandBufferCalls_.emplace(bench.context().platform()).complete())
        throw Unsupported("Command buffers are advertised, but the driver does not give their functions.");
}

void Queues::open(const Bench& bench, std::size_t count, cl_command_queue_properties properties) {
    queues_.clear();
    while (queues_.size() < count)
        queues_.emplace_back(bench.context(), properties, events_);
}

void Queues::finish() const {
    // Waiting for one queue does not start the others.
    for (std::size_t index = 0; queues_.size() > 1 && index < queues_.size(); ++index)
        queues_[index].flush();
    for (const cl::Queue& queue : queues_)
        queue.finish();
}

} // namespace clgauge
