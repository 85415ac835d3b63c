#include "bad_memory.h"
#include "entries.h"
#include "forward.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <ctime>
#include <thread>

namespace fake {
namespace {

std::size_t bytesInBuffers = 0;

/// The clock behind PoCL's own event times.
cl_ulong now() {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC_RAW, &time);
    return static_cast<cl_ulong>(time.tv_sec) * 1'000'000'000 + static_cast<cl_ulong>(time.tv_nsec);
}

void sleepUntil(cl_ulong end) {
    for (cl_ulong time = now(); time < end; time = now())
        std::this_thread::sleep_for(std::chrono::nanoseconds(end - time));
}

/// The real command is brief. Times are worked out rather than observed, and waiting is sleeping, so the
/// overlap is the same however few cores are free.
Span schedule(const Translation& command, cl_ulong duration) {
    static cl_ulong deviceFree = 0;
    Object& queue = *command.owner;
    const Queues queues = queue.device().queues;
    Span span{.queued = now()};
    span.start = span.queued;
    const auto follow = [&](const Object* earlier) { span.start = std::max(span.start, earlier->span.end); };
    std::for_each(command.listed.begin(), command.listed.end(), follow);
    std::for_each(command.buffers.begin(), command.buffers.end(), follow);
    if (!queue.outOfOrder || queues == Queues::Separate)
        follow(&queue);
    if (queues == Queues::Serial)
        span.start = std::max(span.start, deviceFree);
    span.end = (queues == Queues::Sliced ? std::max(span.start, deviceFree) : span.start) + duration;

    deviceFree = std::max(deviceFree, span.end);
    queue.span.end = std::max(queue.span.end, span.end);
    for (Object* buffer : command.buffers)
        buffer->span = span;
    return span;
}

cl_command_queue marked(cl_command_queue queue, cl_bitfield flags) {
    if (queue)
        objectOf(queue)->outOfOrder = (flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
    return queue;
}

bool isTooLarge(const DeviceSpec& device, cl_uint dimensions, const size_t* local) {
    std::size_t items = 1;
    for (cl_uint axis = 0; local && axis < dimensions; ++axis) {
        if (local[axis] > device.extentLimits.at(axis))
            return true;
        items *= local[axis];
    }
    return items > device.groupLimit;
}

void spoilBuffers(cl_command_queue queue, const Object& kernel) {
    const cl_uint noise = 0x5A5A5A5A;
    pocl().clFinish(realOf(queue));
    for (const auto& [index, buffer] : kernel.arguments) {
        pocl().clEnqueueWriteBuffer(realOf(queue), static_cast<cl_mem>(buffer->real), CL_TRUE, 0,
                                    sizeof noise, &noise, 0, nullptr, nullptr);
    }
}

} // namespace

bool Translation::exceedsMemory() const {
    return std::any_of(buffers.begin(), buffers.end(), [](const Object* buffer) {
        return buffer->bytes > buffer->device().memoryLimit || bytesInBuffers > buffer->device().memoryTotal;
    });
}

cl_int Translation::enqueueNothing() const {
    const auto* after = listed.empty() ? nullptr : reinterpret_cast<const cl_event*>(realListed.data());
    return pocl().clEnqueueMarkerWithWaitList(static_cast<cl_command_queue>(owner->real),
                                              static_cast<cl_uint>(listed.size()), after, event);
}

void Translation::enqueued() const {
    const auto duration = effect().duration;
    const Span span = duration ? schedule(*this, static_cast<cl_ulong>(duration->count())) : Span{};
    if (!event)
        return;
    *event = wrap(*event, *owner);
    objectOf(*event)->span = span;
    objectOf(*event)->claimed = effect().claimed;
    objectOf(*event)->subject = kernel ? kernel->subject : "";
}

cl_bitfield flagsIn(const cl_queue_properties* properties) {
    for (; properties && *properties; properties += 2) {
        if (*properties == CL_QUEUE_PROPERTIES)
            return properties[1];
    }
    return 0;
}

cl_command_queue createCommandQueue(cl_context context, cl_device_id device, cl_bitfield flags,
                                    cl_int* error) {
    flags &= objectOf(device)->device().queueMask;
    return marked(FORWARD(clCreateCommandQueue)(context, device, flags, error), flags);
}

cl_command_queue createCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                  const cl_queue_properties* properties, cl_int* error) {
    const cl_bitfield flags = flagsIn(properties) & objectOf(device)->device().queueMask;
    const std::array<cl_queue_properties, 3> masked{CL_QUEUE_PROPERTIES, flags, 0};
    return marked(FORWARD(clCreateCommandQueueWithProperties)(
                      context, device, flags == flagsIn(properties) ? properties : masked.data(), error),
                  flags);
}

cl_mem createBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* error) {
    cl_mem buffer = FORWARD(clCreateBuffer)(context, flags, size, host, error);
    if (buffer) {
        objectOf(buffer)->bytes = size;
        bytesInBuffers += size;
        placeInMemory(*objectOf(buffer));
    }
    return buffer;
}

cl_mem createSubBuffer(cl_mem whole, cl_mem_flags flags, cl_buffer_create_type type, const void* region,
                       cl_int* error) {
    cl_mem buffer = FORWARD(clCreateSubBuffer)(whole, flags, type, region, error);
    if (buffer) {
        objectOf(buffer)->bytes = static_cast<const cl_buffer_region*>(region)->size;
        bytesInBuffers += objectOf(buffer)->bytes;
    }
    return buffer;
}

cl_int releaseMemObject(cl_mem memory) {
    bytesInBuffers -= objectOf(memory)->bytes;
    removeFromMemory(*objectOf(memory));
    return FORWARD(clReleaseMemObject)(memory);
}

cl_program createProgramWithSource(cl_context context, cl_uint count, const char** parts,
                                   const size_t* lengths, cl_int* error) {
    std::string source = effect().prefix;
    for (cl_uint part = 0; part < count; ++part)
        source.append(parts[part], lengths && lengths[part] ? lengths[part] : std::strlen(parts[part]));
    const char* text = source.c_str();
    cl_program program = FORWARD(clCreateProgramWithSource)(context, 1, &text, nullptr, error);
    if (program)
        objectOf(program)->subject = source;
    return program;
}

cl_kernel createKernel(cl_program program, const char* name, cl_int* error) {
    cl_kernel kernel = FORWARD(clCreateKernel)(program, name, error);
    if (kernel)
        objectOf(kernel)->subject = name;
    return kernel;
}

cl_int createKernelsInProgram(cl_program program, cl_uint capacity, cl_kernel* kernels, cl_uint* count) {
    cl_uint made = 0;
    const cl_int status = pocl().clCreateKernelsInProgram(realOf(program), capacity, kernels, &made);
    for (cl_uint index = 0; status == CL_SUCCESS && kernels && index < made; ++index) {
        std::array<char, 256> name{};
        pocl().clGetKernelInfo(kernels[index], CL_KERNEL_FUNCTION_NAME, name.size() - 1, name.data(),
                               nullptr);
        kernels[index] = wrap(kernels[index], *objectOf(program));
        objectOf(kernels[index])->subject = name.data();
    }
    if (count)
        *count = made;
    return status;
}

cl_int setKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
    void* pointer = nullptr;
    if (value && size == sizeof pointer)
        std::memcpy(&pointer, value, size);
    objectOf(kernel)->arguments.erase(index);
    if (isObject(pointer)) {
        auto* object = static_cast<Object*>(pointer);
        if (object->bytes > 0)
            objectOf(kernel)->arguments[index] = object;
        value = &object->real;
    }
    return FORWARD(clSetKernelArg)(kernel, index, size, value);
}

cl_int enqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                            const size_t* offset, const size_t* global, const size_t* local, cl_uint count,
                            const cl_event* after, cl_event* event) {
    if (isTooLarge(objectOf(queue)->device(), dimensions, local))
        return CL_INVALID_WORK_GROUP_SIZE;
    std::vector<size_t> range(global, global + dimensions);
    if (effect().duration)
        *effect().duration *= (range[0] - 1) / objectOf(queue)->device().width + 1;
    if (effect().half) {
        const size_t group = local ? local[0] : 1;
        range[0] = range[0] / group / 2 * group;
        effect().skip = range[0] == 0;
    }
    const cl_int code = FORWARD(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, range.data(),
                                                        local, count, after, event);
    if (effect().garbage)
        spoilBuffers(queue, *objectOf(kernel));
    if (code == CL_SUCCESS)
        applyBadMemory(queue, *objectOf(kernel));
    return code;
}

cl_int enqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
                         void* host, cl_uint count, const cl_event* after, cl_event* event) {
    const bool spoils = effect().garbage;
    const cl_int code = FORWARD(clEnqueueReadBuffer)(queue, buffer, spoils ? CL_TRUE : blocking, offset, size,
                                                     host, count, after, event);
    if (spoils && code == CL_SUCCESS)
        static_cast<unsigned char*>(host)[size / 2] ^= 0x5A;
    return code;
}

cl_int finish(cl_command_queue queue) {
    const cl_int code = FORWARD(clFinish)(queue);
    sleepUntil(objectOf(queue)->span.end);
    return code;
}

cl_int waitForEvents(cl_uint count, const cl_event* events) {
    const cl_int code = FORWARD(clWaitForEvents)(count, events);
    for (cl_uint index = 0; index < count; ++index)
        sleepUntil(objectOf(events[index])->span.end);
    return code;
}

cl_int getEventProfilingInfo(cl_event event, cl_uint query, size_t size, void* value, size_t* needed) {
    const DeviceSpec& device = objectOf(event)->device();
    const bool late = device.submitsLate && query == CL_PROFILING_COMMAND_SUBMIT;
    if (late)
        query = CL_PROFILING_COMMAND_END;
    const auto claimed = query == CL_PROFILING_COMMAND_END ? objectOf(event)->claimed : std::nullopt;
    if (claimed)
        query = CL_PROFILING_COMMAND_START;
    cl_ulong time = 0;
    if (const cl_int code = FORWARD(clGetEventProfilingInfo)(event, query, sizeof time, &time, nullptr))
        return code;
    if (const Span& span = objectOf(event)->span; span.end != 0) {
        time = query == CL_PROFILING_COMMAND_START  ? span.start
               : query < CL_PROFILING_COMMAND_START ? span.queued
                                                    : span.end;
    }
    time += claimed.value_or(0);
    time = static_cast<cl_ulong>(time * device.timerScale) / device.timerStep * device.timerStep;
    // A short command can end within the tick that it started in.
    if (late)
        time += device.timerStep;
    return answerWith({reinterpret_cast<const char*>(&time), sizeof time}, size, value, needed);
}

} // namespace fake
