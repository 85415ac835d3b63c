// A program to capture from. Its first argument names what it does, and it prints a digest of its results.
#include <CL/cl.h>
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iterator>
#include <map>
#include <numeric>
#include <string>
#include <thread>
#include <vector>

#define CL(name) reinterpret_cast<decltype(&(name))>(dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), #name))

namespace {

constexpr std::size_t items = 256;
constexpr std::size_t bytes = items * sizeof(cl_int);

constexpr const char* smallSource = R"(
kernel void add(global int* out, global const int* in, int step) { out[get_global_id(0)] = in[get_global_id(0)] + step; }
kernel void both(global int* one, global int* other) { one[get_global_id(0)] += 1; }
kernel void once(global float* out) { out[0] = as_float(7); }
kernel void stray(global int* out) { out[1L << 40] = 1; }
)";

constexpr const char* wideSource = R"(
#define TEXT(x) #x
#define STRING(x) TEXT(x)
#include "sub/first.h"
#include STRING(FOLDER/named.h)
typedef struct { char tag; float gain; long bias; } Settings;
kernel void wide(global const int* hidden, global const int* alias, global int* part, global int* none,
                 global int* absent, local int* tile, Settings settings, int3 steps, float tiny, ulong zero,
                 read_only image2d_t picture, sampler_t sampler, write_only image2d_t painted,
                 global int* shared, global const int* cast, constant int* table) {
    int x = get_global_id(0), y = get_global_id(1), at = (y - 2) * 16 + x - 1, lane = get_local_id(0);
    tile[lane] = hidden[at];
    barrier(CLK_LOCAL_MEM_FENCE);
    float4 pixel = read_imagef(picture, sampler, (float2)(x, y) / 7);
    part[at] = alias[at] + tile[lane] * FIRST + NAMED + steps.z + settings.bias + (none || absent) + zero;
    shared[at] += table[at] + as_int(tiny) + settings.tag;
    ((global int*)cast)[at] += 3;
    write_imagef(painted, (int2)(x - 1, y - 2), pixel * settings.gain);
})";

void check(cl_int status) {
    if (status != CL_SUCCESS) {
        std::printf("error %d\n", status);
        std::exit(3);
    }
}

struct Host {
    cl_device_id device = nullptr;
    cl_context context;
    cl_command_queue queue;
    std::vector<cl_int> ramp = std::vector<cl_int>(4 * items);

    Host() {
        cl_platform_id platform = nullptr;
        check(CL(clGetPlatformIDs)(1, &platform, nullptr));
        check(CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
        context = CL(clCreateContext)(nullptr, 1, &device, nullptr, nullptr, nullptr);
        queue = CL(clCreateCommandQueue)(context, device, 0, nullptr);
        std::iota(ramp.begin(), ramp.end(), 1);
    }

    cl_program fromSource(const char* source) const {
        return CL(clCreateProgramWithSource)(context, 1, &source, nullptr, nullptr);
    }

    cl_program fromBinary(const std::string& binary) const {
        const std::size_t size = binary.size();
        const auto* start = reinterpret_cast<const unsigned char*>(binary.data());
        return CL(clCreateProgramWithBinary)(context, 1, &device, &size, &start, nullptr, nullptr);
    }

    cl_mem buffer(std::size_t size = bytes, cl_mem_flags flags = 0) {
        return CL(clCreateBuffer)(context, flags | CL_MEM_COPY_HOST_PTR, size, ramp.data(), nullptr);
    }

    cl_mem image(cl_image_format format, cl_mem_flags flags) {
        const cl_image_desc shape{.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 16, .image_height = 16};
        return CL(clCreateImage)(context, flags | CL_MEM_COPY_HOST_PTR, &format, &shape, ramp.data(),
                                 nullptr);
    }

    cl_int launch(cl_kernel kernel, std::size_t local = 64, cl_event after = nullptr) const {
        return CL(clEnqueueNDRangeKernel)(queue, kernel, 1, nullptr, &items, &local, after ? 1 : 0,
                                          after ? &after : nullptr, nullptr);
    }

    void print(cl_mem memory) const {
        std::string contents(bytes, '\0');
        check(
            CL(clEnqueueReadBuffer)(queue, memory, CL_TRUE, 0, bytes, contents.data(), 0, nullptr, nullptr));
        std::printf("%zx\n", std::hash<std::string>()(contents));
    }
};

cl_program built(cl_program program, const std::string& options = "-w") {
    check(CL(clBuildProgram)(program, 0, nullptr, options.c_str(), nullptr, nullptr));
    return program;
}

std::string binaryOf(cl_program program) {
    std::size_t size = 0;
    check(CL(clGetProgramInfo)(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr));
    std::string binary(size, '\0');
    char* start = binary.data();
    check(CL(clGetProgramInfo)(program, CL_PROGRAM_BINARIES, sizeof start, &start, nullptr));
    return binary;
}

template <class Value>
void set(cl_kernel kernel, cl_uint index, const Value& value) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some values are handles.
    check(CL(clSetKernelArg)(kernel, index, sizeof(Value), &value));
}

cl_kernel kernelOf(cl_program program, const char* name, const auto&... arguments) {
    cl_kernel kernel = CL(clCreateKernel)(program, name, nullptr);
    [[maybe_unused]] cl_uint index = 0;
    (set(kernel, index++, arguments), ...);
    return kernel;
}

cl_kernel smallKernel(const Host& host, const char* name, const auto&... arguments) {
    return kernelOf(built(host.fromSource(smallSource)), name, arguments...);
}

cl_mem partOf(cl_mem whole, std::size_t origin, std::size_t size = bytes) {
    const cl_buffer_region region{origin, size};
    return CL(clCreateSubBuffer)(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr);
}

void wide(Host& host) {
    struct {
        cl_char tag;
        cl_float gain;
        cl_long bias;
    } const settings{5, 0.5F, 11};
    const std::string options = "-I near -D FOLDER=" + std::filesystem::absolute("far").string();
    cl_kernel kernel = kernelOf(built(host.fromSource(wideSource), options), "wide");
    cl_mem part = partOf(host.buffer(4 * bytes), bytes);
    cl_mem cast = host.buffer();
    auto* shared = static_cast<cl_int*>(CL(clSVMAlloc)(host.context, CL_MEM_READ_WRITE, 2 * bytes, 0));
    check(CL(clEnqueueSVMMemcpy)(host.queue, CL_TRUE, shared, host.ramp.data(), 2 * bytes, 0, nullptr,
                                 nullptr));
    set(kernel, 0, host.buffer(bytes, CL_MEM_HOST_NO_ACCESS));
    set(kernel, 1, part);
    set(kernel, 2, part);
    set(kernel, 3, cl_mem{});
    check(CL(clSetKernelArg)(kernel, 4, sizeof(cl_mem), nullptr));
    check(CL(clSetKernelArg)(kernel, 5, 2 * sizeof(cl_int), nullptr));
    set(kernel, 6, settings);
    set(kernel, 7, cl_int3{{1, -2, 3, 99}});
    set(kernel, 8, 1e-40F);
    set(kernel, 9, cl_ulong{0});
    set(kernel, 10, host.image({CL_RGBA, CL_UNORM_INT8}, CL_MEM_READ_ONLY | CL_MEM_HOST_NO_ACCESS));
    set(kernel, 11, CL(clCreateSampler)(host.context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR, nullptr));
    set(kernel, 12, host.image({CL_RGBA, CL_FLOAT}, CL_MEM_WRITE_ONLY));
    check(CL(clSetKernelArgSVMPointer)(kernel, 13, shared + items));
    set(kernel, 14, cast);
    set(kernel, 15, host.buffer());

    // The second waits for the first only by its event.
    cl_command_queue loose =
        CL(clCreateCommandQueue)(host.context, host.device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, nullptr);
    const std::array<std::size_t, 2> offset{1, 2};
    const std::array<std::size_t, 2> global{16, 16};
    const std::array<std::size_t, 2> local{2, 1};
    cl_event first = nullptr;
    check(CL(clEnqueueNDRangeKernel)(loose, kernel, 2, offset.data(), global.data(), local.data(), 0, nullptr,
                                     &first));
    check(CL(clEnqueueNDRangeKernel)(loose, kernel, 2, offset.data(), global.data(), local.data(), 1, &first,
                                     nullptr));
    check(CL(clFinish)(loose));
    host.print(part);
    host.print(cast);
}

void linked(Host& host) {
    cl_program header = host.fromSource("int scaled(int x);");
    const char* name = "lib/scaled.h";
    const std::array units{
        host.fromSource("#include <lib/scaled.h>\nint scaled(int x) { return x * N; }"),
        host.fromSource(
            "#include \"lib/scaled.h\"\n"
            "kernel void scale(global int* x) { x[get_global_id(0)] = scaled(x[get_global_id(0)]) + N; }")};
    check(CL(clCompileProgram)(units[0], 0, nullptr, "-w -D N=3", 1, &header, &name, nullptr, nullptr));
    check(CL(clCompileProgram)(units[1], 0, nullptr, "-w -DN=5", 1, &header, &name, nullptr, nullptr));
    cl_program program =
        CL(clLinkProgram)(host.context, 0, nullptr, "", 2, units.data(), nullptr, nullptr, nullptr);
    cl_mem x = host.buffer();
    cl_kernel kernel = nullptr;
    check(CL(clCreateKernelsInProgram)(built(host.fromBinary(binaryOf(program))), 1, &kernel, nullptr));
    set(kernel, 0, x);
    check(CL(clEnqueueNDRangeKernel)(host.queue, kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr));
    host.print(x);
}

void counted(Host& host, int first) {
    cl_mem out = host.buffer();
    cl_kernel kernel = smallKernel(host, "add", out, host.buffer());
    for (int step = first; step < first + 2; ++step) {
        set(kernel, 2, step);
        // The driver refuses the first of these.
        if (host.launch(kernel, 7) != CL_SUCCESS)
            check(host.launch(kernel));
    }
    host.print(out);
}

void cached(Host& host) {
    std::ifstream stream("cached.bin", std::ios::binary);
    const std::string binary(std::istreambuf_iterator<char>(stream), {});
    cl_program program = built(binary.empty() ? host.fromSource(smallSource) : host.fromBinary(binary));
    if (binary.empty())
        std::ofstream("cached.bin", std::ios::binary) << binaryOf(program);
    cl_mem out = host.buffer();
    check(host.launch(kernelOf(program, "add", out, host.buffer(), 1)));
    host.print(out);
}

void overlapping(Host& host, const char* name) {
    cl_mem whole = host.buffer(2 * bytes);
    cl_kernel kernel = smallKernel(host, name, partOf(whole, bytes), whole);
    CL(clSetKernelArg)(kernel, 2, sizeof(cl_int), host.ramp.data());
    check(host.launch(kernel));
    host.print(partOf(whole, bytes));
}

void svmPointers(Host& host) {
    void* list = CL(clSVMAlloc)(host.context, CL_MEM_READ_WRITE, bytes, 0);
    const std::vector<void*> pointers(bytes / sizeof list, list);
    check(CL(clEnqueueSVMMemcpy)(host.queue, CL_TRUE, list, pointers.data(), bytes, 0, nullptr, nullptr));
    cl_mem one = host.buffer();
    cl_kernel kernel = smallKernel(host, "both", one);
    check(CL(clSetKernelArgSVMPointer)(kernel, 1, list));
    check(host.launch(kernel));
    host.print(one);
}

void gated(Host& host) {
    cl_mem out = host.buffer();
    cl_event gate = CL(clCreateUserEvent)(host.context, nullptr);
    check(host.launch(smallKernel(host, "add", out, host.buffer(), 1), 64, gate));
    check(CL(clSetUserEventStatus)(gate, CL_COMPLETE));
    host.print(out);
}

void calledBack(Host& host) {
    cl_mem out = host.buffer();
    cl_kernel kernel = smallKernel(host, "add", out, host.buffer(), 1);
    std::atomic<bool> done{false};
    std::function<void()> launch = [&] {
        check(host.launch(kernel));
        done = true;
    };
    cl_event gate = CL(clCreateUserEvent)(host.context, nullptr);
    check(CL(clSetEventCallback)(
        gate, CL_COMPLETE,
        [](cl_event, cl_int, void* call) { (*static_cast<std::function<void()>*>(call))(); }, &launch));
    check(CL(clSetUserEventStatus)(gate, CL_COMPLETE));
    while (!done)
        std::this_thread::yield();
    host.print(out);
}

void task(Host& host, const char* name) {
    cl_mem out = host.buffer();
    check(CL(clEnqueueTask)(host.queue, smallKernel(host, name, out), 0, nullptr, nullptr));
    host.print(out);
}

} // namespace

int main(int count, char** words) {
    const std::string what = count > 1 ? words[1] : "";
    const bool child = what == "family" && fork() == 0;
    wait(nullptr);
    const std::map<std::string, std::function<void(Host&)>> scenes{
        {"wide", wide},
        {"linked", linked},
        {"family", [&](Host& host) { counted(host, child ? 10 : 20); }},
        {"cached", cached},
        {"overlap-read", [](Host& host) { overlapping(host, "add"); }},
        {"overlap-written", [](Host& host) { overlapping(host, "both"); }},
        {"svm-pointers", svmPointers},
        {"gated", gated},
        {"called-back", calledBack},
        {"task", [](Host& host) { task(host, "once"); }},
        {"crash", [](Host& host) { task(host, "stray"); }}};
    if (!scenes.contains(what))
        return 2;
    Host host;
    scenes.at(what)(host);
    return 0;
}
