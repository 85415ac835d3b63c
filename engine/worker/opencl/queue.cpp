#include "worker/opencl/queue.h"

#include <array>
#include <thread>

namespace clgauge::cl {
namespace {

// For the clEnqueue functions that end with a wait list and an event.
template <class Function, class... Arguments>
Event enqueue(const Entry<Function>& entry, cl_event after, Arguments... arguments) {
    cl_event event = nullptr;
    entry.check(arguments..., after ? 1 : 0, after ? &after : nullptr, &event);
    return Event(event);
}

// Buffers are allocated at first use, so that error can come this late without the device being lost.
void checkRunning(const char* call, cl_int status) {
    if (status == CL_SUCCESS)
        return;
    driverLost = driverLost || status != CL_MEM_OBJECT_ALLOCATION_FAILURE;
    // A wait that failed may leave a read running, into memory that the exception is about to free. Asking
    // the driver again could hang, so the read gets several times the length of the longest batch.
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
    throw Error(call, status);
}

} // namespace

Timestamps timestampsOf(const Event& event) {
    const auto ask = [&](cl_profiling_info name) -> std::optional<std::uint64_t> {
        cl_ulong time = 0;
        if (!event ||
            api.clGetEventProfilingInfo(event.get(), name, sizeof time, &time, nullptr) != CL_SUCCESS)
            return std::nullopt;
        return time;
    };
    return {ask(CL_PROFILING_COMMAND_QUEUED), ask(CL_PROFILING_COMMAND_SUBMIT),
            ask(CL_PROFILING_COMMAND_START), ask(CL_PROFILING_COMMAND_END)};
}

void checkCompleted(const Event& event) {
    cl_int status = CL_COMPLETE;
    if (event &&
        api.clGetEventInfo(event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr) ==
            CL_SUCCESS &&
        status < 0)
        checkRunning(api.clGetEventInfo.name(), status);
}

void checkLaunch(const char* call, const LocalSize& local, cl_int status) {
    const bool aboutSize = status == CL_OUT_OF_RESOURCES || status == CL_INVALID_WORK_GROUP_SIZE ||
                           status == CL_INVALID_WORK_ITEM_SIZE;
    if (aboutSize && (local.empty() || itemsIn(local) > 1))
        throw GroupRefused(call, status);
    if (status != CL_SUCCESS)
        throw Error(call, status);
}

Queue::Queue(const Context& context, cl_command_queue_properties properties, Events events)
    : events_(events) {
    const std::array<cl_queue_properties, 3> list{CL_QUEUE_PROPERTIES, properties, 0};
    handle_.reset(
        api.clCreateCommandQueueWithProperties
            ? api.clCreateCommandQueueWithProperties.create(context.get(), context.device(), list.data())
            : api.clCreateCommandQueue.create(context.get(), context.device(), properties));
}

bool Queue::lacks(cl_command_queue_properties properties) const {
    cl_command_queue_properties kept = properties;
    return api.clGetCommandQueueInfo(get(), CL_QUEUE_PROPERTIES, sizeof kept, &kept, nullptr) == CL_SUCCESS &&
           (kept & properties) != properties;
}

Event Queue::launch(const Kernel& kernel, const Range& global, const LocalSize& local, const Offset& offset,
                    cl_event after) const {
    cl_event event = nullptr;
    const cl_int status =
        api.clEnqueueNDRangeKernel(get(), kernel.get(), static_cast<cl_uint>(global.size()),
                                   offset.ids == Offset().ids ? nullptr : offset.ids.data(), global.data(),
                                   local.empty() ? nullptr : local.data(), after ? 1 : 0,
                                   after ? &after : nullptr, events_ == Events::Wanted ? &event : nullptr);
    checkLaunch(api.clEnqueueNDRangeKernel.name(), local, status);
    return Event(event);
}

Event Queue::write(cl_mem to, std::span<const std::byte> from, cl_event after) const {
    return enqueue(api.clEnqueueWriteBuffer, after, get(), to, CL_FALSE, 0U, from.size(), from.data());
}

Event Queue::read(cl_mem from, std::span<std::byte> to, cl_event after) const {
    return enqueue(api.clEnqueueReadBuffer, after, get(), from, CL_FALSE, 0U, to.size(), to.data());
}

Event Queue::readAt(cl_mem from, std::size_t offset, std::span<std::byte> to) const {
    return enqueue(api.clEnqueueReadBuffer, nullptr, get(), from, CL_FALSE, offset, to.size(), to.data());
}

Event Queue::copy(cl_mem from, cl_mem to, std::size_t bytes) const {
    return enqueue(api.clEnqueueCopyBuffer, nullptr, get(), from, to, 0U, 0U, bytes);
}

Event Queue::copyShared(void* to, const void* from, std::size_t bytes) const {
    return enqueue(api.clEnqueueSVMMemcpy, nullptr, get(), CL_FALSE, to, from, bytes);
}

Event Queue::copyToImage(cl_mem from, cl_mem image, Range extents) const {
    const std::array<std::size_t, 3> origin{};
    extents.resize(3, 1);
    return enqueue(api.clEnqueueCopyBufferToImage, nullptr, get(), from, image, 0U, origin.data(),
                   extents.data());
}

Event Queue::copyFromImage(cl_mem image, cl_mem to, Range extents) const {
    const std::array<std::size_t, 3> origin{};
    extents.resize(3, 1);
    return enqueue(api.clEnqueueCopyImageToBuffer, nullptr, get(), image, to, origin.data(), extents.data(),
                   0U);
}

Event Queue::writeImage(cl_mem image, const void* from, Range extents) const {
    const std::array<std::size_t, 3> origin{};
    extents.resize(3, 1);
    return enqueue(api.clEnqueueWriteImage, nullptr, get(), image, CL_FALSE, origin.data(), extents.data(),
                   0U, 0U, from);
}

Event Queue::readImage(cl_mem image, void* to, Range extents) const {
    const std::array<std::size_t, 3> origin{};
    extents.resize(3, 1);
    return enqueue(api.clEnqueueReadImage, nullptr, get(), image, CL_FALSE, origin.data(), extents.data(), 0U,
                   0U, to);
}

Event Queue::map(cl_mem memory, cl_map_flags flags, std::size_t bytes, void*& host) const {
    cl_event event = nullptr;
    host = api.clEnqueueMapBuffer.create(get(), memory, CL_FALSE, flags, 0U, bytes, 0U, nullptr, &event);
    return Event(event);
}

Event Queue::unmap(cl_mem memory, void* host) const {
    return enqueue(api.clEnqueueUnmapMemObject, nullptr, get(), memory, host);
}

void Queue::flush() const {
    checkRunning(api.clFlush.name(), api.clFlush(get()));
}

void Queue::finish() const {
    checkRunning(api.clFinish.name(), api.clFinish(get()));
}

} // namespace clgauge::cl
