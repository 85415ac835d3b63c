#include "dispatch.h"

#include "entries.h"
#include "forward.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <numeric>

namespace fake {
namespace {

/// What a rule's `about` is looked for in. Most calls have their kernel's name, if anything.
std::string subjectOf(const Translation& seen, auto... /*arguments*/) {
    const Object* object = seen.kernel ? seen.kernel : seen.owner;
    return object ? object->subject : "";
}
std::string subjectOf(const Translation& seen, cl_program, cl_uint, const cl_device_id*, const char* options,
                      void (*)(cl_program, void*), void*) {
    return seen.owner->subject + (options ? options : "");
}
std::string subjectOf(const Translation&, cl_context, cl_uint, const char** parts, const size_t* lengths,
                      cl_int*) {
    return lengths && *lengths ? std::string(*parts, *lengths) : *parts;
}
std::string subjectOf(const Translation&, cl_program, const char* kernel, cl_int*) {
    return kernel;
}
std::string subjectOf(const Translation&, cl_platform_id, cl_device_type type, cl_uint, cl_device_id*,
                      cl_uint*) {
    return type == CL_DEVICE_TYPE_GPU ? "gpu" : type == CL_DEVICE_TYPE_CPU ? "cpu" : "all";
}
std::string subjectOf(const Translation&, cl_device_id, cl_device_info, size_t, void* value, size_t*) {
    return value ? "" : "size";
}
std::string subjectOf(const Translation&, cl_context, cl_device_id, cl_bitfield flags, cl_int*) {
    return std::string(flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE ? "out-of-order " : "") +
           (flags & CL_QUEUE_ON_DEVICE ? "on-device " : "") +
           (flags & CL_QUEUE_PROFILING_ENABLE ? "profiling" : "");
}
std::string subjectOf(const Translation& seen, cl_context context, cl_device_id device,
                      const cl_queue_properties* properties, cl_int* error) {
    return subjectOf(seen, context, device, flagsIn(properties), error);
}

std::size_t groupItemsOf(auto... /*arguments*/) {
    return 0;
}
/// Left to choose, the driver takes as many as it can.
std::size_t groupItemsOf(cl_command_queue, cl_kernel, cl_uint dimensions, const size_t*, const size_t* global,
                         const size_t* local, cl_uint, const cl_event*, cl_event*) {
    const size_t* extents = local ? local : global;
    return std::accumulate(extents, extents + dimensions, std::size_t{1}, std::multiplies());
}

/// Every clGet...Info ends with these four arguments.
struct Question {
    cl_uint query;
    size_t size;
    void* value;
    size_t* needed;
};
std::optional<Question> questionIn(auto... /*arguments*/) {
    return std::nullopt;
}
std::optional<Question> questionIn(Handle auto, cl_uint query, size_t size, void* value, size_t* needed) {
    return Question{query, size, value, needed};
}
std::optional<Question> questionIn(Handle auto, cl_device_id, cl_uint query, size_t size, void* value,
                                   size_t* needed) {
    return Question{query, size, value, needed};
}

cl_int distort(const Question& question, cl_int code) {
    if (effect().answer)
        code = answerWith(*effect().answer, question.size, question.value, question.needed);
    if (effect().garbage && question.value)
        std::memset(question.value, 0xA5, question.size);
    if (effect().size && question.needed)
        *question.needed = *effect().size;
    return code;
}

template <std::size_t Length>
struct Name {
    char text[Length]{};
    constexpr Name(const char (&literal)[Length]) { std::copy_n(literal, Length, text); }
};

template <Name Called, auto Function>
struct Scripted;

/// The function, with the script's rules applied around it.
template <Name Called, class Result, class... Arguments, Result (*Function)(Arguments...)>
struct Scripted<Called, Function> {
    static Result call(Arguments... arguments) {
        Translation seen;
        (static_cast<void>(seen(arguments)), ...);
        const std::optional<Question> question = questionIn(arguments...);
        applyRules({Called.text, seen.owner, question ? std::optional(question->query) : std::nullopt,
                    subjectOf(seen, arguments...), groupItemsOf(arguments...)});
        if (effect().error || (effect().skip && !Command<Arguments...>))
            return endWith<Result>(effect().error.value_or(CL_SUCCESS), arguments...);
        if constexpr (OneOf<Result, cl_int>) {
            if (question)
                return distort(*question, effect().answer ? CL_SUCCESS : Function(arguments...));
        }
        return Function(arguments...);
    }
};

cl_int getCommandQueueInfo(cl_command_queue queue, cl_uint query, size_t size, void* value, size_t* needed) {
    if (query != CL_QUEUE_DEVICE)
        return FORWARD(clGetCommandQueueInfo)(queue, query, size, value, needed);
    const void* device = devices().at(objectOf(queue)->scope.device.value());
    return answerWith({reinterpret_cast<const char*>(&device), sizeof device}, size, value, needed);
}

void* noExtensionFunction(cl_platform_id /*platform*/, const char* /*name*/) {
    return nullptr;
}

} // namespace

cl_icd_dispatch dispatchTable(const PlatformSpec& platform) {
    cl_icd_dispatch table{};
    int since = 100;
    const auto set = [&](auto& entry, const char* name, auto function) {
        if (platform.version >= since && std::count(platform.lacks.begin(), platform.lacks.end(), name) == 0)
            entry = function;
    };
#define OWN(name, function) set(table.name, #name, &Scripted<#name, &function>::call)
#define PLAIN(name) OWN(name, FORWARD(name))
    OWN(clGetPlatformIDs, getPlatformIDs);
    OWN(clGetPlatformInfo, getPlatformInfo);
    OWN(clGetDeviceIDs, getDeviceIDs);
    OWN(clGetDeviceInfo, getDeviceInfo);
    OWN(clCreateContext, createContext);
    OWN(clCreateCommandQueue, createCommandQueue);
    OWN(clCreateBuffer, createBuffer);
    OWN(clCreateProgramWithSource, createProgramWithSource);
    OWN(clCreateKernel, createKernel);
    OWN(clCreateKernelsInProgram, createKernelsInProgram);
    OWN(clSetKernelArg, setKernelArg);
    OWN(clEnqueueNDRangeKernel, enqueueNDRangeKernel);
    OWN(clEnqueueReadBuffer, enqueueReadBuffer);
    OWN(clFinish, finish);
    OWN(clWaitForEvents, waitForEvents);
    OWN(clGetEventProfilingInfo, getEventProfilingInfo);
    OWN(clGetCommandQueueInfo, getCommandQueueInfo);
    PLAIN(clCreateImage2D);
    PLAIN(clCreateImage3D);
    PLAIN(clGetSupportedImageFormats);
    PLAIN(clCreateSampler);
    PLAIN(clReleaseSampler);
    PLAIN(clEnqueueReadImage);
    PLAIN(clEnqueueWriteImage);
    PLAIN(clEnqueueCopyImageToBuffer);
    PLAIN(clGetProgramInfo);
    PLAIN(clBuildProgram);
    PLAIN(clGetProgramBuildInfo);
    PLAIN(clGetKernelInfo);
    PLAIN(clGetKernelWorkGroupInfo);
    PLAIN(clGetEventInfo);
    PLAIN(clRetainEvent);
    PLAIN(clGetMemObjectInfo);
    PLAIN(clGetImageInfo);
    PLAIN(clFlush);
    PLAIN(clEnqueueWriteBuffer);
    PLAIN(clEnqueueCopyBuffer);
    PLAIN(clEnqueueCopyBufferToImage);
    PLAIN(clEnqueueMapBuffer);
    PLAIN(clEnqueueUnmapMemObject);
    PLAIN(clReleaseContext);
    PLAIN(clReleaseCommandQueue);
    OWN(clReleaseMemObject, releaseMemObject);
    PLAIN(clReleaseProgram);
    PLAIN(clReleaseKernel);
    PLAIN(clReleaseEvent);

    since = 110;
    OWN(clCreateSubBuffer, createSubBuffer);

    since = 120;
    PLAIN(clGetKernelArgInfo);
    OWN(clGetExtensionFunctionAddressForPlatform, noExtensionFunction);
    PLAIN(clCreateImage);

    since = 200;
    OWN(clCreateCommandQueueWithProperties, createCommandQueueWithProperties);
    PLAIN(clCreatePipe);
    PLAIN(clSVMAlloc);
    PLAIN(clSVMFree);
    PLAIN(clEnqueueSVMMemcpy);
    PLAIN(clEnqueueSVMMap);
    PLAIN(clEnqueueSVMUnmap);
    PLAIN(clSetKernelArgSVMPointer);
#undef PLAIN
#undef OWN
    return table;
}

} // namespace fake

extern "C" [[gnu::visibility("default")]] void* clGetExtensionFunctionAddress(const char* name) {
    using namespace fake;
    if (std::strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
        return reinterpret_cast<void*>(&Scripted<"clGetPlatformIDs", &getPlatformIDs>::call);
    if (std::strcmp(name, "clGetPlatformInfo") == 0)
        return reinterpret_cast<void*>(&Scripted<"clGetPlatformInfo", &getPlatformInfo>::call);
    return nullptr;
}
