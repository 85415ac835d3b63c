#include "subject.h"

#include <CL/cl.h>

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <thread>
#include <vector>

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

// The loader is opened at run time, as many programs do it.
#define CL(name)                                                                                             \
    [] {                                                                                                     \
        static const auto found = reinterpret_cast<decltype(&::name)>(symbolOf(loaderName, #name));          \
        return found;                                                                                        \
    }()

namespace subject {
namespace {

#if defined(_WIN32)
constexpr const char* loaderName = "OpenCL.dll";
#elif defined(__APPLE__)
constexpr const char* loaderName = "/System/Library/Frameworks/OpenCL.framework/OpenCL";
#else
constexpr const char* loaderName = "libOpenCL.so.1";
#endif

const char* sceneSource = R"(
kernel void add(global uint* words) { atomic_inc(words + get_global_id(0)); }
kernel void group(global uint* words) { words[0] = get_local_size(0); words[1] = get_local_size(1); }
__attribute__((reqd_work_group_size(4, 1, 1))) kernel void fixed(global uint* words) { words[0] = get_local_size(0); }
)";

constexpr std::size_t wordCount = 1024;
constexpr std::size_t bufferBytes = 4 * wordCount;

void check(cl_int status) {
    if (status != CL_SUCCESS) {
        std::fprintf(stderr, "OpenCL error %d\n", status);
        std::exit(2);
    }
}

template <class Value>
Value asked(auto query, auto object, cl_uint name) {
    Value value{};
    check(query(object, name, sizeof(Value), &value, nullptr));
    return value;
}

/// The first device of the first platform, a buffer of zeros, and the kernel `add`.
struct Stage {
    cl_device_id device = nullptr;
    cl_context context = nullptr;
    cl_command_queue queue = nullptr;
    cl_mem buffer = nullptr;
    cl_program program = nullptr;
    cl_kernel add = nullptr;
    std::vector<cl_uint> words = std::vector<cl_uint>(wordCount);

    explicit Stage(cl_command_queue_properties properties = 0) {
        cl_platform_id platform = nullptr;
        check(CL(clGetPlatformIDs)(1, &platform, nullptr));
        check(CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
        context = CL(clCreateContext)(nullptr, 1, &device, nullptr, nullptr, nullptr);
        queue = CL(clCreateCommandQueue)(context, device, properties, nullptr);
        buffer = CL(clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR, bufferBytes, words.data(), nullptr);
        program = fromSource();
        check(CL(clBuildProgram)(program, 0, nullptr, nullptr, nullptr, nullptr));
        add = kernel("add");
    }

    cl_program fromSource() const {
        return CL(clCreateProgramWithSource)(context, 1, &sceneSource, nullptr, nullptr);
    }

    cl_kernel kernel(const char* name) const {
        cl_kernel made = CL(clCreateKernel)(program, name, nullptr);
        check(CL(clSetKernelArg)(made, 0, sizeof(cl_mem), &buffer));
        return made;
    }

    void launch(cl_command_queue on, cl_event* event = nullptr, const cl_event* after = nullptr) const {
        const std::size_t items = 4;
        check(CL(clEnqueueNDRangeKernel)(on, add, 1, nullptr, &items, &items, after ? 1 : 0, after, event));
    }

    void launchAndWait(int count) const {
        for (int done = 0; done < count; ++done)
            launch(queue);
        check(CL(clFinish)(queue));
    }

    void read() {
        check(CL(clEnqueueReadBuffer)(queue, buffer, CL_TRUE, 0, bufferBytes, words.data(), 0, nullptr,
                                      nullptr));
    }
};

void printQueue(const Stage& stage, cl_command_queue queue) {
    std::printf("properties %d, list", static_cast<int>(asked<cl_command_queue_properties>(
                                           CL(clGetCommandQueueInfo), queue, CL_QUEUE_PROPERTIES)));
    std::array<cl_queue_properties, 8> list{};
    std::size_t bytes = 0;
    if (CL(clGetCommandQueueInfo)(queue, CL_QUEUE_PROPERTIES_ARRAY, sizeof list, list.data(), &bytes) ==
        CL_SUCCESS) {
        for (std::size_t index = 0; index < bytes / sizeof list[0]; ++index)
            std::printf(" %d", static_cast<int>(list[index]));
    }
    cl_event gate = CL(clCreateUserEvent)(stage.context, nullptr);
    cl_event event = nullptr;
    stage.launch(queue, &event, &gate);
    std::printf(", references %u", asked<cl_uint>(CL(clGetEventInfo), event, CL_EVENT_REFERENCE_COUNT));
    check(CL(clSetUserEventStatus)(gate, CL_COMPLETE));
    check(CL(clWaitForEvents)(1, &event));
    cl_ulong stamp = 0;
    std::printf(", profiling %d\n",
                CL(clGetEventProfilingInfo)(event, CL_PROFILING_COMMAND_END, sizeof stamp, &stamp, nullptr));
    check(CL(clReleaseEvent)(event));
    check(CL(clReleaseEvent)(gate));
}

void useImage(Stage& stage) {
    const cl_image_format format{CL_RGBA, CL_UNSIGNED_INT8};
    cl_mem image =
        CL(clCreateImage2D)(stage.context, CL_MEM_READ_WRITE, &format, 16, 16, 0, nullptr, nullptr);
    const std::size_t origin[3] = {};
    const std::size_t region[] = {16, 8, 1};
    check(CL(clEnqueueCopyBufferToImage)(stage.queue, stage.buffer, image, 0, origin, region, 0, nullptr,
                                         nullptr));
    check(CL(clEnqueueReadImage)(stage.queue, image, CL_TRUE, origin, region, 0, 0, stage.words.data(), 0,
                                 nullptr, nullptr));
}

void useSvm(Stage& stage) {
    void* memory = CL(clSVMAlloc)(stage.context, CL_MEM_READ_WRITE, 256, 0);
    check(
        CL(clEnqueueSVMMemcpy)(stage.queue, CL_FALSE, memory, stage.words.data(), 256, 0, nullptr, nullptr));
    check(CL(clEnqueueReadBuffer)(stage.queue, stage.buffer, CL_TRUE, 0, 128, memory, 0, nullptr, nullptr));
    CL(clSVMFree)(stage.context, memory);
}

} // namespace

void everyCommand() {
    Stage stage;
    cl_command_queue queue = stage.queue;
    std::iota(stage.words.begin(), stage.words.end(), 0);
    cl_event event = nullptr;
    check(CL(clEnqueueWriteBuffer)(queue, stage.buffer, CL_FALSE, 0, bufferBytes, stage.words.data(), 0,
                                   nullptr, &event));
    const std::size_t offset[] = {8, 1};
    const std::size_t range[] = {64, 2};
    cl_event launched = nullptr;
    check(CL(clEnqueueNDRangeKernel)(queue, stage.add, 2, offset, range, nullptr, 1, &event, &launched));
    cl_mem staging = CL(clCreateBuffer)(stage.context, CL_MEM_ALLOC_HOST_PTR, bufferBytes, nullptr, nullptr);
    check(CL(clEnqueueFillBuffer)(queue, staging, range, 4, 0, 2048, 1, &launched, nullptr));
    check(CL(clEnqueueCopyBuffer)(queue, staging, stage.buffer, 0, 2048, 1024, 0, nullptr, nullptr));
    auto* pinned = static_cast<char*>(CL(clEnqueueMapBuffer)(queue, staging, CL_TRUE, CL_MAP_WRITE, 0,
                                                             bufferBytes, 0, nullptr, nullptr, nullptr));
    check(CL(clEnqueueReadBuffer)(queue, stage.buffer, CL_TRUE, 0, 512, pinned + 64, 0, nullptr, nullptr));
    check(CL(clEnqueueUnmapMemObject)(queue, staging, pinned, 0, nullptr, nullptr));
    check(CL(clEnqueueMarkerWithWaitList)(queue, 0, nullptr, nullptr));
    std::printf("refused %d\n", CL(clEnqueueReadBuffer)(queue, stage.buffer, CL_TRUE, 1, bufferBytes,
                                                        stage.words.data(), 0, nullptr, nullptr));
    useImage(stage);
    useSvm(stage);

    const cl_queue_properties unordered[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
    printQueue(stage, queue);
    printQueue(stage, CL(clCreateCommandQueueWithProperties)(stage.context, stage.device, nullptr, nullptr));
    printQueue(stage,
               CL(clCreateCommandQueueWithProperties)(stage.context, stage.device, unordered, nullptr));
    printQueue(stage,
               CL(clCreateCommandQueue)(stage.context, stage.device, CL_QUEUE_PROFILING_ENABLE, nullptr));
    stage.read();
    std::printf("sum %u\n", std::accumulate(stage.words.begin(), stage.words.end(), 0U));
}

void launchMany(std::size_t count, std::size_t waitEvery, bool profiled) {
    const Stage stage(profiled ? CL_QUEUE_PROFILING_ENABLE : 0);
    stage.launchAndWait(1);
    printCost(count, [&] {
        for (std::size_t done = 1; done <= count; ++done) {
            cl_event event = nullptr;
            stage.launch(stage.queue, profiled ? &event : nullptr);
            if (event)
                check(CL(clReleaseEvent)(event));
            if (done % waitEvery == 0 || done == count)
                check(CL(clFinish)(stage.queue));
        }
    });
}

void launchFromThreads() {
    static Stage stage;
    static std::atomic<int> calledBack;
    std::vector<std::thread> threads(4);
    for (std::thread& thread : threads) {
        thread = std::thread([] {
            cl_command_queue own = CL(clCreateCommandQueue)(stage.context, stage.device, 0, nullptr);
            for (int round = 0; round < 100; ++round) {
                cl_event event = nullptr;
                stage.launch(stage.queue);
                stage.launch(own, &event);
                check(CL(clSetEventCallback)(
                    event, CL_COMPLETE,
                    [](cl_event done, cl_int, void*) {
                        asked<cl_int>(CL(clGetEventInfo), done, CL_EVENT_COMMAND_EXECUTION_STATUS);
                        check(CL(clReleaseEvent)(done));
                        ++calledBack;
                    },
                    nullptr));
                if (round % 10 == 9)
                    check(CL(clFinish)(own));
            }
            check(CL(clReleaseCommandQueue)(own));
        });
    }
    for (std::thread& thread : threads)
        thread.join();
    stage.read();
    while (calledBack < 400)
        std::this_thread::yield();
    std::printf("%u\n", stage.words[0]);
}

void launchWithoutWaiting() {
    static std::atomic<bool> done;
    const Stage stage;
    cl_event event = nullptr;
    stage.launch(stage.queue);
    stage.launch(stage.queue, &event);
    check(CL(clSetEventCallback)(
        event, CL_COMPLETE, [](cl_event, cl_int, void*) { done = true; }, nullptr));
    check(CL(clFlush)(stage.queue));
    while (!done)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

void launchInSizes() {
    Stage stage;
    const auto launch = [&](const char* name, const std::vector<std::size_t>& range) {
        const std::size_t group[] = {4, 1};
        cl_kernel kernel = stage.kernel(name);
        check(CL(clEnqueueNDRangeKernel)(stage.queue, kernel, static_cast<cl_uint>(range.size()), nullptr,
                                         range.data(), group, 0, nullptr, nullptr));
        check(CL(clReleaseKernel)(kernel));
        stage.read();
        std::printf("%ux%u ", stage.words[0], stage.words[1]);
    };
    launch("group", {64, 4});
    launch("group", {64, 8});
    launch("group", {12, 4});
    launch("group", {64});
    launch("fixed", {64});
}

void buildAgain() {
    const Stage stage;
    for (const char* options : {"", "-DOTHER", "-Dkernel=broken"})
        CL(clBuildProgram)(stage.fromSource(), 1, &stage.device, options, nullptr, nullptr);
    cl_program part = stage.fromSource();
    check(CL(clCompileProgram)(part, 0, nullptr, nullptr, 0, nullptr, nullptr, nullptr, nullptr));
    CL(clLinkProgram)(stage.context, 0, nullptr, nullptr, 1, &part, nullptr, nullptr, nullptr);
    stage.launchAndWait(1);
}

void forkMidway() {
    const Stage stage;
    stage.launchAndWait(3);
#ifndef _WIN32
    stage.launch(stage.queue);
    const pid_t child = fork();
    if (child == 0) {
        // A driver's threads do not come along, so the child can only ask.
        cl_uint count = 0;
        check(CL(clGetPlatformIDs)(0, nullptr, &count));
        _exit(0);
    }
    waitpid(child, nullptr, 0);
#endif
    stage.launchAndWait(3);
}

void dieMidway(int signal) {
    const Stage stage;
    stage.launchAndWait(10);
    cl_event never = CL(clCreateUserEvent)(stage.context, nullptr);
    stage.launch(stage.queue, nullptr, &never);
    std::puts("waiting");
    std::fflush(stdout);
    if (signal != 0) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
    check(CL(clFinish)(stage.queue));
}

} // namespace subject
