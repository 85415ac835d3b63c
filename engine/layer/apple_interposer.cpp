// Apple's framework has no layers. DYLD_INSERT_LIBRARIES loads this library instead, and dyld then sends
// every other library's calls to the functions that the section __interpose pairs with the framework's.
#ifdef __APPLE__

#include "layer/dispatch.h"

#include <cstddef>

// OpenCL 1.2, which is all that the framework has.
// clang-format off
#define CLGAUGE_APPLE_FUNCTIONS(X) \
    X(clGetPlatformIDs) X(clGetPlatformInfo) X(clGetDeviceIDs) X(clGetDeviceInfo) X(clCreateContext) \
    X(clCreateContextFromType) X(clRetainContext) X(clReleaseContext) X(clGetContextInfo) \
    X(clCreateCommandQueue) X(clRetainCommandQueue) X(clReleaseCommandQueue) \
    X(clGetCommandQueueInfo) X(clCreateBuffer) X(clCreateImage2D) X(clCreateImage3D) \
    X(clRetainMemObject) X(clReleaseMemObject) X(clGetSupportedImageFormats) X(clGetMemObjectInfo) \
    X(clGetImageInfo) X(clCreateSampler) X(clRetainSampler) X(clReleaseSampler) X(clGetSamplerInfo) \
    X(clCreateProgramWithSource) X(clCreateProgramWithBinary) X(clRetainProgram) X(clReleaseProgram) \
    X(clBuildProgram) X(clUnloadCompiler) X(clGetProgramInfo) X(clGetProgramBuildInfo) \
    X(clCreateKernel) X(clCreateKernelsInProgram) X(clRetainKernel) X(clReleaseKernel) \
    X(clSetKernelArg) X(clGetKernelInfo) X(clGetKernelWorkGroupInfo) X(clWaitForEvents) \
    X(clGetEventInfo) X(clRetainEvent) X(clReleaseEvent) X(clGetEventProfilingInfo) X(clFlush) \
    X(clFinish) X(clEnqueueReadBuffer) X(clEnqueueWriteBuffer) X(clEnqueueCopyBuffer) \
    X(clEnqueueReadImage) X(clEnqueueWriteImage) X(clEnqueueCopyImage) X(clEnqueueCopyImageToBuffer) \
    X(clEnqueueCopyBufferToImage) X(clEnqueueMapBuffer) X(clEnqueueMapImage) \
    X(clEnqueueUnmapMemObject) X(clEnqueueNDRangeKernel) X(clEnqueueTask) X(clEnqueueNativeKernel) \
    X(clEnqueueMarker) X(clEnqueueWaitForEvents) X(clEnqueueBarrier) \
    X(clGetExtensionFunctionAddress) X(clSetEventCallback) X(clCreateSubBuffer) \
    X(clSetMemObjectDestructorCallback) X(clCreateUserEvent) X(clSetUserEventStatus) \
    X(clEnqueueReadBufferRect) X(clEnqueueWriteBufferRect) X(clEnqueueCopyBufferRect) \
    X(clCreateSubDevices) X(clRetainDevice) X(clReleaseDevice) X(clCreateImage) \
    X(clCreateProgramWithBuiltInKernels) X(clCompileProgram) X(clLinkProgram) \
    X(clUnloadPlatformCompiler) X(clGetKernelArgInfo) X(clEnqueueFillBuffer) X(clEnqueueFillImage) \
    X(clEnqueueMigrateMemObjects) X(clEnqueueMarkerWithWaitList) X(clEnqueueBarrierWithWaitList) \
    X(clGetExtensionFunctionAddressForPlatform)
// clang-format on

namespace clgauge::layer {
namespace {

// At the first call, so that a process that never uses OpenCL leaves no log.
const cl_icd_dispatch& interposedTable() {
    static const cl_icd_dispatch table = [] {
        cl_icd_dispatch framework{};
#define CLGAUGE_TAKE(name) framework.name = ::name;
        CLGAUGE_APPLE_FUNCTIONS(CLGAUGE_TAKE)
#undef CLGAUGE_TAKE
        const cl_icd_dispatch* recording = dispatchOver(framework, sizeof framework / sizeof(void*));
        return recording ? *recording : framework;
    }();
    return table;
}

template <auto Entry, class Result, class... Arguments>
Result callInterposed(Arguments... arguments) {
    return (interposedTable().*Entry)(arguments...);
}

template <class Function>
struct Interposition {
    Function* replacement;
    Function* original;
};

template <auto Entry, class Result, class... Arguments>
constexpr Interposition<Result(Arguments...)> interposition(Result (*original)(Arguments...)) {
    return {callInterposed<Entry, Result, Arguments...>, original};
}

#define CLGAUGE_INTERPOSE(name)                                                                              \
    __attribute__((used, section("__DATA,__interpose"))) constexpr auto name##Interposition =                \
        interposition<&cl_icd_dispatch::name>(::name);
CLGAUGE_APPLE_FUNCTIONS(CLGAUGE_INTERPOSE)
#undef CLGAUGE_INTERPOSE

} // namespace
} // namespace clgauge::layer

#endif
