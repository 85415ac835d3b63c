#include "layer/recorder/events.h"

#include "layer/recorder/completions.h"
#include "layer/recorder/queues.h"

namespace clgauge::layer {
namespace {

std::optional<KnownEvent> findEvent(cl_event event) {
    const LockedLedger ledger;
    const auto found = ledger->events.find(event);
    return found != ledger->events.end() ? std::optional(found->second) : std::nullopt;
}

cl_int timeQueueCall(logged::HostWork work, decltype(driver.clFinish) function, cl_command_queue handle) {
    CallTime spent;
    const cl_int status = function(handle);
    spent.end();
    quietly([&] {
        if (const std::shared_ptr<KnownQueue> queue = knownQueue(handle))
            logHostCall(work, spent, queue->number);
    });
    return status;
}

cl_int flushQueue(cl_command_queue handle) {
    return timeQueueCall(logged::HostWork::Flush, driver.clFlush, handle);
}

cl_int finishQueue(cl_command_queue handle) {
    const cl_int status = timeQueueCall(logged::HostWork::Finish, driver.clFinish, handle);
    collectAll();
    return status;
}

cl_int waitForEvents(cl_uint count, const cl_event* events) {
    const std::optional<KnownEvent> last = count > 0 && events ? findEvent(events[count - 1]) : std::nullopt;
    CallTime spent;
    const cl_int status = driver.clWaitForEvents(count, events);
    spent.end();
    logHostCall(logged::HostWork::WaitForEvents, spent, last ? std::optional(last->queue) : std::nullopt);
    collectAll();
    return status;
}

cl_int retainEvent(cl_event event) {
    if (const LockedLedger ledger; ledger->events.contains(event))
        ++ledger->events[event].references;
    return driver.clRetainEvent(event);
}

cl_int releaseEvent(cl_event event) {
    {
        // First, because another thread may get a new event at this address.
        const LockedLedger ledger;
        const auto found = ledger->events.find(event);
        if (found != ledger->events.end() && --found->second.references == 0)
            ledger->events.erase(found);
    }
    return driver.clReleaseEvent(event);
}

bool isHeld(cl_event event) {
    const std::optional<KnownEvent> known = findEvent(event);
    return known && known->held;
}

cl_int getEventInfo(cl_event event, cl_event_info name, std::size_t room, void* value, std::size_t* size) {
    const cl_int status = driver.clGetEventInfo(event, name, room, value, size);
    if (status != CL_SUCCESS || !value)
        return status;
    if (name == CL_EVENT_REFERENCE_COUNT && *static_cast<cl_uint*>(value) > 1 && isHeld(event))
        --*static_cast<cl_uint*>(value);
    // Some programs never wait, and poll instead.
    if (name == CL_EVENT_COMMAND_EXECUTION_STATUS && *static_cast<cl_int*>(value) <= CL_COMPLETE &&
        isHeld(event))
        collectAll();
    return status;
}

cl_int getEventProfilingInfo(cl_event event, cl_profiling_info name, std::size_t room, void* value,
                             std::size_t* size) {
    if (event &&
        hidesProfiling(queried<cl_command_queue>(driver.clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE)))
        return CL_PROFILING_INFO_NOT_AVAILABLE;
    return driver.clGetEventProfilingInfo(event, name, room, value, size);
}

// An event may keep its context alive, and count among its references.

cl_int getContextInfo(cl_context context, cl_context_info name, std::size_t room, void* value,
                      std::size_t* size) {
    if (name == CL_CONTEXT_REFERENCE_COUNT)
        collectAll();
    return driver.clGetContextInfo(context, name, room, value, size);
}

cl_int releaseContext(cl_context context) {
    collectAll();
    return driver.clReleaseContext(context);
}

} // namespace

void hookEvents(cl_icd_dispatch& table) {
    hook<flushQueue>(table.clFlush);
    hook<finishQueue>(table.clFinish);
    hook<waitForEvents>(table.clWaitForEvents);
    hook<retainEvent>(table.clRetainEvent);
    hook<releaseEvent>(table.clReleaseEvent);
    hook<getEventInfo>(table.clGetEventInfo);
    hook<getEventProfilingInfo>(table.clGetEventProfilingInfo);
    hook<getContextInfo>(table.clGetContextInfo);
    hook<releaseContext>(table.clReleaseContext);
}

} // namespace clgauge::layer
