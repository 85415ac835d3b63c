#pragma once

#include "worker/opencl/queue.h"

#include <memory>

namespace clgauge::cl {

/// The calls of cl_khr_command_buffer that record and replay launches. They are declared here, since each
/// release of the Khronos headers has another version's types, and the newer ones hide them.
struct CommandBufferCalls {
    /// Those that the platform does not give stay absent.
    explicit CommandBufferCalls(cl_platform_id platform);

    bool complete() const { return create && record && finalize && replay && release; }

    Entry<void*(CL_API_CALL*)(cl_uint, const cl_command_queue*, const cl_ulong*, cl_int*)> create{
        "clCreateCommandBufferKHR"};
    Entry<cl_int(CL_API_CALL*)(void*, cl_command_queue, const cl_ulong*, cl_kernel, cl_uint,
                               const std::size_t*, const std::size_t*, const std::size_t*, cl_uint,
                               const cl_uint*, cl_uint*, void**)>
        record{"clCommandNDRangeKernelKHR"};
    Entry<cl_int(CL_API_CALL*)(void*)> finalize{"clFinalizeCommandBufferKHR"};
    Entry<cl_int(CL_API_CALL*)(cl_uint, cl_command_queue*, void*, cl_uint, const cl_event*, cl_event*)>
        replay{"clEnqueueCommandBufferKHR"};
    Entry<cl_int(CL_API_CALL*)(void*)> release{"clReleaseCommandBufferKHR"};
};

/// Launches that one call enqueues, in the order of their recording. Every member throws Error. The calls and
/// the queue must outlive it.
class CommandBuffer {
public:
    CommandBuffer(const CommandBufferCalls& calls, const Queue& queue);

    /// The kernel's arguments are those that it has now.
    void record(const Kernel& kernel, const Range& global, const LocalSize& local, const Offset& offset);

    /// After the last record(), and before replay().
    void finalize() const;
    Event replay() const;

private:
    struct Release {
        const CommandBufferCalls* calls;
        void operator()(void* buffer) const;
    };

    const CommandBufferCalls& calls_;
    Events events_;
    std::unique_ptr<void, Release> handle_;
};

} // namespace clgauge::cl
