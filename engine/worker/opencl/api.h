#pragma once

#include "worker/opencl/error.h"

#include <CL/cl.h>

#include <atomic>

// Every entry point that the worker uses, with the platform version that it needs.
#define CLGAUGE_ENTRY_POINTS(X)                                                                              \
    X(clGetPlatformInfo, 1, 0)                                                                               \
    X(clGetExtensionFunctionAddressForPlatform, 1, 2)                                                        \
    X(clGetDeviceIDs, 1, 0)                                                                                  \
    X(clGetDeviceInfo, 1, 0)                                                                                 \
    X(clCreateContext, 1, 0)                                                                                 \
    X(clReleaseContext, 1, 0)                                                                                \
    X(clCreateCommandQueue, 1, 0)                                                                            \
    X(clCreateCommandQueueWithProperties, 2, 0)                                                              \
    X(clGetCommandQueueInfo, 1, 0)                                                                           \
    X(clReleaseCommandQueue, 1, 0)                                                                           \
    X(clCreateBuffer, 1, 0)                                                                                  \
    X(clCreateSubBuffer, 1, 1)                                                                               \
    X(clCreateImage2D, 1, 0)                                                                                 \
    X(clCreateImage3D, 1, 0)                                                                                 \
    X(clCreateImage, 1, 2)                                                                                   \
    X(clCreatePipe, 2, 0)                                                                                    \
    X(clGetSupportedImageFormats, 1, 0)                                                                      \
    X(clReleaseMemObject, 1, 0)                                                                              \
    X(clCreateSampler, 1, 0)                                                                                 \
    X(clReleaseSampler, 1, 0)                                                                                \
    X(clSVMAlloc, 2, 0)                                                                                      \
    X(clSVMFree, 2, 0)                                                                                       \
    X(clCreateProgramWithSource, 1, 0)                                                                       \
    X(clGetProgramInfo, 1, 0)                                                                                \
    X(clCreateProgramWithBinary, 1, 0)                                                                       \
    X(clBuildProgram, 1, 0)                                                                                  \
    X(clGetProgramBuildInfo, 1, 0)                                                                           \
    X(clReleaseProgram, 1, 0)                                                                                \
    X(clCreateKernel, 1, 0)                                                                                  \
    X(clCreateKernelsInProgram, 1, 0)                                                                        \
    X(clGetKernelInfo, 1, 0)                                                                                 \
    X(clGetKernelArgInfo, 1, 2)                                                                              \
    X(clSetKernelArg, 1, 0)                                                                                  \
    X(clSetKernelArgSVMPointer, 2, 0)                                                                        \
    X(clGetKernelWorkGroupInfo, 1, 0)                                                                        \
    X(clReleaseKernel, 1, 0)                                                                                 \
    X(clEnqueueNDRangeKernel, 1, 0)                                                                          \
    X(clEnqueueReadBuffer, 1, 0)                                                                             \
    X(clEnqueueWriteBuffer, 1, 0)                                                                            \
    X(clEnqueueCopyBuffer, 1, 0)                                                                             \
    X(clEnqueueReadImage, 1, 0)                                                                              \
    X(clEnqueueWriteImage, 1, 0)                                                                             \
    X(clEnqueueCopyBufferToImage, 1, 0)                                                                      \
    X(clEnqueueCopyImageToBuffer, 1, 0)                                                                      \
    X(clEnqueueMapBuffer, 1, 0)                                                                              \
    X(clEnqueueUnmapMemObject, 1, 0)                                                                         \
    X(clEnqueueSVMMemcpy, 2, 0)                                                                              \
    X(clFlush, 1, 0)                                                                                         \
    X(clFinish, 1, 0)                                                                                        \
    X(clGetEventInfo, 1, 0)                                                                                  \
    X(clGetEventProfilingInfo, 1, 0)                                                                         \
    X(clReleaseEvent, 1, 0)

namespace clgauge::cl {

/// The name of the OpenCL function in progress, or null. Crash handlers and other threads read it.
inline std::atomic<const char*> callInProgress = nullptr;

/// An OpenCL function that is looked up at run time, and may be absent.
template <class Function>
class Entry;

template <class Return, class... Parameters>
class Entry<Return(CL_API_CALL*)(Parameters...)> {
public:
    using Pointer = Return(CL_API_CALL*)(Parameters...);

    explicit Entry(const char* name) : name_(name) {}

    const char* name() const { return name_; }
    void bind(const void* address) { function_ = reinterpret_cast<Pointer>(const_cast<void*>(address)); }
    explicit operator bool() const { return function_ != nullptr; }

    /// The call as it is. Throws Error if the function is absent.
    Return operator()(Parameters... arguments) const {
        if (!function_)
            throw Error(name_, CL_INVALID_OPERATION);
        const InProgress marker(name_);
        return function_(arguments...);
    }

    /// For a function that returns a status. Throws Error.
    void check(Parameters... arguments) const {
        if (const cl_int status = (*this)(arguments...); status != CL_SUCCESS)
            throw Error(name_, status);
    }

    /// For a function whose last parameter takes the status; leave that one out. Throws Error.
    template <class... Arguments>
    Return create(Arguments... arguments) const {
        cl_int status = CL_SUCCESS;
        Return object = (*this)(arguments..., &status);
        if (status != CL_SUCCESS || !object)
            throw Error(name_, status != CL_SUCCESS ? status : CL_INVALID_VALUE);
        return object;
    }

private:
    struct InProgress {
        explicit InProgress(const char* name) { callInProgress.store(name, std::memory_order_relaxed); }
        ~InProgress() { callInProgress.store(nullptr, std::memory_order_relaxed); }
        InProgress(const InProgress&) = delete;
        InProgress& operator=(const InProgress&) = delete;
    };

    const char* name_;
    Pointer function_ = nullptr;
};

struct Api {
#define CLGAUGE_DECLARE(name, majorNumber, minorNumber) Entry<decltype(&::name)> name{#name};
    CLGAUGE_ENTRY_POINTS(CLGAUGE_DECLARE)
#undef CLGAUGE_DECLARE
};

/// The entry points of the platform in use (see Loader::use). Those that its version lacks are absent.
inline Api api;

} // namespace clgauge::cl
