#include "layer/recorder/commands.h"

#include "layer/recorder/completions.h"
#include "layer/recorder/queues.h"

#include <array>

namespace clgauge::layer {
namespace {

// A program that never waits has its commands collected after this many, or this long. Not sooner, since
// NVIDIA's driver answers five times as slowly while the queue has work.
constexpr std::size_t commandsToCollect = 256;
constexpr std::int64_t nanosecondsToCollect = 5'000'000;

void logDependencies(Ledger& ledger, const Enqueue& enqueue) {
    std::array<std::uint64_t, logged::mostDependencies> distances;
    std::size_t count = 0;
    for (cl_uint index = 0; enqueue.waits && index < enqueue.waitCount && count < distances.size(); ++index) {
        if (const auto found = ledger.events.find(enqueue.waits[index]); found != ledger.events.end())
            distances[count++] = ledger.commands - found->second.command;
    }
    ledger.log.numbers(count);
    for (std::size_t index = 0; index < count; ++index)
        ledger.log.numbers(distances[index]);
}

void logShape(LogWriter& log, const LaunchShape& launch) {
    log.numbers(launch.kernel->number, launch.resize, launch.dimensions);
    for (cl_uint axis = 0; axis < launch.dimensions; ++axis) {
        for (const std::size_t* extents : {launch.global, launch.local, launch.offset})
            log.numbers(extents ? extents[axis] : 0);
    }
}

void logIssued(Ledger& ledger, const KnownQueue& queue, const Enqueue& enqueue, const CommandFacts& facts,
               const CallTime& spent) {
    ++ledger.commands;
    ledger.log.begin(logged::Tag::Command)
        .call(spent)
        .numbers(queue.number, facts.kind, facts.type, facts.blocking);
    logDependencies(ledger, enqueue);
    const bool isLaunch = facts.kind == logged::CommandKind::Kernel;
    if (isLaunch)
        logShape(ledger.log, facts.launch);
    else
        ledger.log.numbers(facts.bytes, facts.hostMemory);
    ledger.log.commit();
    ledger.log.countCommand(isLaunch);
}

cl_int enqueueMarkerWithList(cl_command_queue queue, cl_uint count, const cl_event* waits, cl_event* event) {
    return forwardCommand({queue, count, waits, event}, {logged::CommandKind::Marker, CL_COMMAND_MARKER},
                          driver.clEnqueueMarkerWithWaitList);
}

cl_int enqueueBarrierWithList(cl_command_queue queue, cl_uint count, const cl_event* waits, cl_event* event) {
    return forwardCommand({queue, count, waits, event}, {logged::CommandKind::Marker, CL_COMMAND_BARRIER},
                          driver.clEnqueueBarrierWithWaitList);
}

// OpenCL 1.1's marker must have an event, and its barriers have none.

cl_int enqueueMarker(cl_command_queue queue, cl_event* event) {
    return issueCommand({.queue = queue, .event = event}, {logged::CommandKind::Marker, CL_COMMAND_MARKER},
                        [&](cl_event* own) { return driver.clEnqueueMarker(queue, event ? own : nullptr); });
}

cl_int enqueueBarrier(cl_command_queue queue) {
    return issueCommand({queue}, {logged::CommandKind::Marker, CL_COMMAND_BARRIER},
                        [&](cl_event*) { return driver.clEnqueueBarrier(queue); });
}

cl_int enqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event* waits) {
    return issueCommand({queue, count, waits}, {logged::CommandKind::Marker, CL_COMMAND_BARRIER},
                        [&](cl_event*) { return driver.clEnqueueWaitForEvents(queue, count, waits); });
}

cl_int enqueueNativeKernel(cl_command_queue queue, void(CL_CALLBACK* function)(void*), void* block,
                           std::size_t bytes, cl_uint objectCount, const cl_mem* objects, const void** places,
                           cl_uint count, const cl_event* waits, cl_event* event) {
    return forwardCommand({queue, count, waits, event}, {.type = CL_COMMAND_NATIVE_KERNEL},
                          driver.clEnqueueNativeKernel, function, block, bytes, objectCount, objects, places);
}

template <auto Entry, cl_command_type Type>
cl_int enqueueSharing(cl_command_queue queue, cl_uint objectCount, const cl_mem* objects, cl_uint count,
                      const cl_event* waits, cl_event* event) {
    return forwardCommand({queue, count, waits, event}, {.type = Type}, driver.*Entry, objectCount, objects);
}

} // namespace

void logCommand(const Enqueue& enqueue, const CommandFacts& facts, const CallTime& spent,
                cl_event event) noexcept {
    bool kept = false;
    quietly([&] {
        const std::shared_ptr<KnownQueue> queue = facts.queue ? facts.queue : knownQueue(enqueue.queue);
        if (!queue)
            return;
        bool allAreDue = false;
        bool queueIsDue = false;
        {
            const LockedLedger ledger;
            logIssued(*ledger, *queue, enqueue, facts, spent);
            if (!event) {
                ledger->log.begin(logged::Tag::Completed).numbers(0, logged::Completion::Untimed).commit();
                return;
            }
            if (enqueue.event)
                ledger->events[event] = {ledger->commands, queue->number};
            if (!queue->busy)
                ledger->busyQueues.push_back(queue);
            queue->busy = true;
            queue->issued.push_back({event, ledger->commands, spent.began, enqueue.event != nullptr});
            kept = true;
            queueIsDue = queue->issued.size() >= commandsToCollect;
            allAreDue = facts.blocking || spent.returned - ledger->lastCollection > nanosecondsToCollect;
            if (allAreDue)
                ledger->lastCollection = spent.returned;
        }
        if (allAreDue)
            collectAll();
        else if (queueIsDue)
            collect(queue);
    });
    if (event && !kept)
        driver.clReleaseEvent(event);
}

void hookOtherCommands(cl_icd_dispatch& table) {
    using Table = cl_icd_dispatch;
    hook<enqueueMarkerWithList>(table.clEnqueueMarkerWithWaitList);
    hook<enqueueBarrierWithList>(table.clEnqueueBarrierWithWaitList);
    hook<enqueueMarker>(table.clEnqueueMarker);
    hook<enqueueBarrier>(table.clEnqueueBarrier);
    hook<enqueueWaitForEvents>(table.clEnqueueWaitForEvents);
    hook<enqueueNativeKernel>(table.clEnqueueNativeKernel);
    hook<enqueueSharing<&Table::clEnqueueAcquireGLObjects, CL_COMMAND_ACQUIRE_GL_OBJECTS>>(
        table.clEnqueueAcquireGLObjects);
    hook<enqueueSharing<&Table::clEnqueueReleaseGLObjects, CL_COMMAND_RELEASE_GL_OBJECTS>>(
        table.clEnqueueReleaseGLObjects);
}

} // namespace clgauge::layer
