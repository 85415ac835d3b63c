// Stands for both a loader and a driver, so that what is left is the layer's own cost, and a clock can be
// chosen.

#include "subject.h"

#include <CL/cl_icd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace subject {
namespace {

struct BareEvent {
    cl_ulong queued = 0;
    bool stuck = false;
};

double bareClockRate = 1;
bool nextIsStuck = false;
int anyObject = 0;

cl_ulong bareClock() {
    static const auto start = std::chrono::steady_clock::now();
    const std::chrono::duration<double, std::nano> passed = std::chrono::steady_clock::now() - start;
    return 1'700'000'000'000'000'000 + static_cast<cl_ulong>(passed.count() * bareClockRate);
}

template <class Value>
cl_int give(const Value& answer, std::size_t room, void* value, std::size_t* size) {
    if (value)
        std::memcpy(value, &answer, std::min(room, sizeof(Value)));
    if (size)
        *size = sizeof(Value);
    return CL_SUCCESS;
}

cl_icd_dispatch bareDriver() {
    cl_icd_dispatch table{};
    const auto refuse = [](auto...) -> cl_int { return CL_INVALID_VALUE; };
    table.clGetPlatformInfo = refuse;
    table.clGetKernelWorkGroupInfo = refuse;
    table.clGetDeviceInfo = [](cl_device_id, cl_uint name, std::size_t room, void* value, std::size_t* size) {
        return name == CL_DEVICE_NAME ? give("Bare", room, value, size) : CL_INVALID_VALUE;
    };
    table.clGetKernelInfo = [](cl_kernel, cl_uint name, std::size_t room, void* value, std::size_t* size) {
        return name == CL_KERNEL_FUNCTION_NAME ? give("nothing", room, value, size) : CL_INVALID_VALUE;
    };
    table.clGetCommandQueueInfo = [](cl_command_queue, cl_uint name, std::size_t room, void* value,
                                     std::size_t* size) {
        const cl_command_queue_properties order = nextIsStuck ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0;
        return name == CL_QUEUE_DEVICE ? give(&anyObject, room, value, size) : give(order, room, value, size);
    };
    table.clFinish = [](cl_command_queue) { return CL_SUCCESS; };
    table.clEnqueueNDRangeKernel = [](cl_command_queue, cl_kernel, cl_uint, const std::size_t*,
                                      const std::size_t*, const std::size_t*, cl_uint, const cl_event*,
                                      cl_event* event) {
        if (event)
            *event = reinterpret_cast<cl_event>(
                std::make_unique<BareEvent>(BareEvent{bareClock(), nextIsStuck}).release());
        nextIsStuck = false;
        return CL_SUCCESS;
    };
    table.clGetEventInfo = [](cl_event event, cl_uint, std::size_t room, void* value, std::size_t* size) {
        return give(reinterpret_cast<BareEvent*>(event)->stuck ? CL_QUEUED : CL_COMPLETE, room, value, size);
    };
    // Each takes three ticks.
    table.clGetEventProfilingInfo = [](cl_event event, cl_uint name, std::size_t room, void* value,
                                       std::size_t* size) {
        return give(reinterpret_cast<BareEvent*>(event)->queued + (name == CL_PROFILING_COMMAND_END ? 3 : 0),
                    room, value, size);
    };
    table.clReleaseEvent = [](cl_event event) {
        const std::unique_ptr<BareEvent> owner(reinterpret_cast<BareEvent*>(event));
        return CL_SUCCESS;
    };
    return table;
}

} // namespace

void driveBareLayer(std::size_t count, double clockRate, bool stuck) {
    bareClockRate = clockRate;
    nextIsStuck = stuck;
    const cl_icd_dispatch beneath = bareDriver();
    const cl_icd_dispatch* table = &beneath;
    const char* layer = std::getenv("OPENCL_LAYERS");
    if (layer || (layer = std::getenv("DYLD_INSERT_LIBRARIES"))) {
        using Init = cl_int(CL_API_CALL*)(cl_uint, const cl_icd_dispatch*, cl_uint*, const cl_icd_dispatch**);
        cl_uint entries = sizeof beneath / sizeof(void*);
        reinterpret_cast<Init>(symbolOf(layer, "clInitLayer"))(entries, &beneath, &entries, &table);
    }
    const auto queue = reinterpret_cast<cl_command_queue>(&anyObject);
    const std::size_t range[] = {1920, 1080};
    const std::size_t group[] = {32, 4};
    printCost(count, [&] {
        for (std::size_t done = 1; done <= count; ++done) {
            table->clEnqueueNDRangeKernel(queue, reinterpret_cast<cl_kernel>(&anyObject), 2, nullptr, range,
                                          group, 0, nullptr, nullptr);
            if (done % 100 == 0 || done == count)
                table->clFinish(queue);
        }
    });
}

} // namespace subject
