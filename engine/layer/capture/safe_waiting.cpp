#include "layer/capture/safe_waiting.h"

#include "layer/capture/driver_calls.h"

#include <atomic>
#include <chrono>
#include <thread>

namespace clgauge::layer::capture {
namespace {

std::atomic<long> unsetUserEvents{0};
thread_local int callbackDepth = 0;

cl_event CL_API_CALL makeUserEventCounting(cl_context context, cl_int* status) {
    cl_event event = below.clCreateUserEvent(context, status);
    unsetUserEvents += event ? 1 : 0;
    return event;
}

cl_int CL_API_CALL setUserEventCounting(cl_event event, cl_int state) {
    const cl_int status = below.clSetUserEventStatus(event, state);
    unsetUserEvents -= status == CL_SUCCESS ? 1 : 0;
    return status;
}

struct WatchedCallback {
    void(CL_CALLBACK* function)(cl_event, cl_int, void*);
    void* data;
};

void CL_CALLBACK callWatched(cl_event event, cl_int state, void* watched) {
    const std::unique_ptr<WatchedCallback> callback(static_cast<WatchedCallback*>(watched));
    ++callbackDepth;
    callback->function(event, state, callback->data);
    --callbackDepth;
}

cl_int CL_API_CALL setCallbackWatching(cl_event event, cl_int state,
                                       void(CL_CALLBACK* function)(cl_event, cl_int, void*), void* data) {
    if (!function)
        return below.clSetEventCallback(event, state, function, data);
    auto* watched = new WatchedCallback{function, data};
    const cl_int status = below.clSetEventCallback(event, state, callWatched, watched);
    if (status != CL_SUCCESS)
        delete watched;
    return status;
}

// OpenCL 1.1 has only the marker without a wait list, and its drivers lack the other's entry.
bool hasWaitListMarker(cl_command_queue queue) {
    const std::string version =
        askText(below.clGetDeviceInfo, ask<cl_device_id>(below.clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE),
                CL_DEVICE_VERSION);
    return !version.starts_with("OpenCL 1.0") && !version.starts_with("OpenCL 1.1");
}

void awaitEvent(cl_event event) {
    using namespace std::chrono_literals;
    // Another thread may yet set the event, or the launch may not depend on it at all.
    const auto deadline = std::chrono::steady_clock::now() + 3s;
    while (unsetUserEvents > 0 &&
           ask<cl_int>(below.clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS) > CL_COMPLETE) {
        if (std::chrono::steady_clock::now() > deadline)
            throw Obstacle("it seems to wait for a user event that the program sets only afterwards, so its "
                           "inputs could not be read. Capture another launch");
        std::this_thread::sleep_for(1ms);
    }
    require(below.clWaitForEvents(1, &event), "finish the commands before it");
}

} // namespace

void followWaits(cl_icd_dispatch& table) {
    table.clCreateUserEvent = makeUserEventCounting;
    table.clSetUserEventStatus = setUserEventCounting;
    table.clSetEventCallback = setCallbackWatching;
}

void awaitEarlierWork(cl_command_queue queue, cl_uint waitCount, const cl_event* waitList) {
    if (callbackDepth > 0)
        throw Obstacle(
            "it was enqueued from an event's callback, where waiting for it could hang the program. "
            "Capture another launch");
    cl_event event = nullptr;
    require(hasWaitListMarker(queue) ? below.clEnqueueMarkerWithWaitList(queue, waitCount, waitList, &event)
                                     : below.clEnqueueMarker(queue, &event),
            "mark its place in the queue");
    const Held<cl_event> marker(event, below.clReleaseEvent);
    below.clFlush(queue);
    for (cl_uint index = 0; waitList && index < waitCount; ++index) {
        // The program may flush the other queue only after this launch.
        if (auto* other =
                ask<cl_command_queue>(below.clGetEventInfo, waitList[index], CL_EVENT_COMMAND_QUEUE))
            below.clFlush(other);
        awaitEvent(waitList[index]);
    }
    awaitEvent(event);
}

} // namespace clgauge::layer::capture
