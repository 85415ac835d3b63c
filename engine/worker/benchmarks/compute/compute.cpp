// The arithmetic benchmarks: which shapes of chains.cl each is tried in.

#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/compute/chains.h"
#include "worker/measure/bench/failure.h"

#include <algorithm>
#include <bit>

namespace clgauge::benchmarks {
namespace {

// A register's worth. Drivers that vectorise across work-items report a width of 1, and then 32 bytes is a
// fair guess.
std::size_t cpuWidth(const DeviceFacts& device, const Arithmetic& arithmetic) {
    const std::uint64_t floats = device.number("CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT", 1);
    const std::size_t bytes =
        floats < 4 ? 32 : 4 * std::bit_floor(static_cast<std::size_t>(std::min<std::uint64_t>(floats, 16)));
    return std::min<std::size_t>(bytes / arithmetic.bytes, 16);
}

// The narrowest vector that fills a 32-bit register.
std::size_t wordWidth(const Arithmetic& arithmetic) {
    return std::max<std::size_t>(4 / arithmetic.bytes, 1);
}

// A GPU hides latency behind other work-items, and wants a long loop body, but one that its instruction cache
// holds. NVIDIA's holds the longest; AMD's has 32 KiB, and Intel spends many instructions on a step.
std::size_t gpuUnroll(const DeviceFacts& device, std::size_t onNvidia, std::size_t elsewhere) {
    return device.nvidiaCapability() != 0 ? onNvidia : elsewhere;
}

// A CPU needs as many independent operations as it has in flight, and no more than its registers hold. Some
// drivers keep a kernel's vectors, while others make their own out of neighbouring work-items.
void addCpuShapes(std::vector<Variant>& variants, const Bench& bench, const Arithmetic& arithmetic,
                  ChainShape shape) {
    for (const std::size_t width : {cpuWidth(bench.device(), arithmetic), wordWidth(arithmetic)}) {
        shape.width = width;
        variants.push_back(chains(bench, arithmetic, shape));
    }
}

std::vector<Variant> marked(std::vector<Variant> variants, Mark mark) {
    for (Variant& variant : variants)
        variant.marks.push_back(mark);
    return variants;
}

struct Precision {
    const Arithmetic& turn;
    const Arithmetic* swing; ///< Half precision is too coarse for its small steps.
    const char* config;
    std::string extension;
};

std::vector<Point> floatingPoint(const Bench& bench, const Precision& precision) {
    const DeviceFacts& device = bench.device();
    const auto& [turn, swing, config, extension] = precision;
    const std::uint64_t abilities = device.number(config);
    if (abilities != 0 && (abilities & CL_FP_ROUND_TO_NEAREST) == 0)
        throw Unsupported(
            "The device does not round this type to nearest, so its results cannot be checked.");

    std::vector<Variant> variants;
    const bool inSoftware = (abilities & CL_FP_SOFT_FLOAT) != 0;
    if (device.isGpu() && inSoftware) {
        // Each operation is a routine of its own.
        variants.push_back(chains(bench, turn, {"TURN", wordWidth(turn), 2, 2, extension}));
    } else if (device.isGpu() && swing) {
        variants.push_back(chains(bench, turn, {"TURN", 1, 2, gpuUnroll(device, 256, 128), extension}));
    } else if (device.isGpu()) {
        // NVIDIA's compiler deals halves to two pipes in turn, which only an odd number of chains keeps
        // equally busy.
        variants.push_back(chains(bench, turn, {"TURN", 2, 3, gpuUnroll(device, 128, 32), extension}));
    }
    // Not every compiler fuses an expression by itself. NVIDIA's does, and its builds are slow.
    if (device.isGpu() && !inSoftware && device.nvidiaCapability() == 0)
        variants.push_back(chains(bench, turn, {"TURN_FMA", 2, 4, 32, extension}));
    if (device.isCpu() && swing) {
        addCpuShapes(variants, bench, *swing, {"SWING", 0, 6, 16, extension});
        variants.push_back(chains(bench, turn, {"TURN", cpuWidth(device, turn), 8, 8, extension}));
    } else if (device.isCpu()) {
        addCpuShapes(variants, bench, turn, {"TURN", 0, 7, 8, extension});
    }
    if (!extension.empty() && !device.has(extension) && abilities == 0)
        variants = marked({variants.front()}, Mark::Unadvertised);
    return {{{}, inSoftware ? marked(variants, Mark::Emulated) : variants}};
}

std::vector<Point> singlePrecision(Bench& bench, const Case& /*job*/) {
    return floatingPoint(bench, {arithmetic::single, &arithmetic::singleSwing, "CL_DEVICE_SINGLE_FP_CONFIG"});
}

void addGpuMultiplies(std::vector<Variant>& variants, const Bench& bench, const Arithmetic& arithmetic) {
    const std::size_t width = wordWidth(arithmetic);
    const bool composite = arithmetic.bytes == 8;
    const std::size_t brief = composite ? 8 : 32;
    const std::size_t unroll = gpuUnroll(bench.device(), 256 / width, brief);
    variants.push_back(chains(bench, arithmetic, {"MULTIPLY", width, 2, unroll}));
    // At several instructions a product, the long body may outgrow even NVIDIA's cache.
    if (composite && unroll != brief)
        variants.push_back(chains(bench, arithmetic, {"MULTIPLY", width, 2, brief}));
}

Variant khronosDot(const Bench& bench) {
    const DeviceFacts& device = bench.device();
    // Intel's compiler declares the functions only where a language version is named.
    const std::string options = device.version() >= OpenClVersion{3, 0} ? "-cl-std=CL3.0" : "";
    Variant variant = chains(bench, arithmetic::dot8, {"DOT_KHR", 1, 4, 32, {}, options});
    // rusticl offers the extension on every device. Its first version lacks this query.
    constexpr std::uint64_t unsignedAccelerated = 2;
    const std::uint64_t accelerated = device.number(
        "CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR", unsignedAccelerated);
    if ((accelerated & unsignedAccelerated) == 0)
        variant.marks.push_back(Mark::Emulated);
    return variant;
}

std::vector<Point> dotPoints(Bench& bench, const Case& /*job*/) {
    constexpr std::uint64_t amd = 0x1002;
    const DeviceFacts& device = bench.device();
    if (device.nvidiaCapability() >= 61)
        return {{{}, marked({chains(bench, arithmetic::dot8, {"DOT_PTX", 1, 2, 256})}, Mark::Unadvertised)}};

    const std::size_t width = device.isCpu() ? cpuWidth(device, arithmetic::dot8) : 1;
    std::vector<Variant> variants =
        marked({chains(bench, arithmetic::dot8, {"DOT_PLAIN", width, 4, 4})}, Mark::Emulated);
    if (device.has("cl_khr_integer_dot_product")) {
        variants.push_back(khronosDot(bench));
    } else if (device.isGpu() && device.number("CL_DEVICE_VENDOR_ID") == amd) {
        // AMD's driver lacks the extension. Its compiler refuses the built-in for a chip without the
        // instruction.
        variants.push_back(chains(bench, arithmetic::dot8, {"DOT_AMD", 1, 4, 32}));
        variants.back().marks.push_back(Mark::Unadvertised);
    }
    return {{{}, variants}};
}

Definition integer(const char* id, const char* title, const char* explanation, Suite suite,
                   const Arithmetic& arithmetic, Peak peak = Peak::None) {
    return {{.id = id,
             .title = title,
             .explanation = explanation,
             .unit = "GOP/s",
             .suite = suite,
             .dimensions = 1,
             .traits = {.group = BenchmarkGroup::Compute, .peak = peak}},
            [&arithmetic](Bench& bench, const Case&) -> std::vector<Point> {
                const DeviceFacts& device = bench.device();
                const bool optional = arithmetic.bytes == 8 &&
                                      textOf(device.properties(), "CL_DEVICE_PROFILE") == "EMBEDDED_PROFILE";
                std::vector<Variant> variants;
                if (device.isGpu())
                    addGpuMultiplies(variants, bench, arithmetic);
                if (device.isCpu())
                    addCpuShapes(variants, bench, arithmetic, {"MULTIPLY", 0, 7, 8});
                return {{{},
                         optional && !device.has("cles_khr_int64") ? marked(variants, Mark::Unadvertised)
                                                                   : variants}};
            }};
}

} // namespace

Definition fp32() {
    return {{.id = "compute.fp32",
             .title = "FP32",
             .explanation =
                 "The peak rate of single-precision multiply-adds, each counted as two operations. "
                 "All data stays in registers, so real kernels reach less.",
             .unit = "GFLOP/s",
             .suite = Suite::Quick,
             .dimensions = 1,
             .traits = {BenchmarkGroup::Compute, Role::ComputeRoof, Bottleneck::Device, Peak::Fp32}},
            singlePrecision};
}

Definition sustained() {
    return {{.id = "compute.sustained",
             .title = "FP32, sustained",
             .explanation = "The FP32 kernel run without a pause for a minute or more. "
                            "A rate that falls over time shows a device that throttles for heat or power.",
             .unit = "GFLOP/s",
             .suite = Suite::OnRequest,
             .queueUse = QueueUse::InOrderOnly,
             .dimensions = 1,
             .traits = {BenchmarkGroup::Compute, Role::Sustained, Bottleneck::Device, Peak::Fp32}},
            singlePrecision,
            Method::Sustained};
}

Definition fp64() {
    return {{.id = "compute.fp64",
             .title = "FP64",
             .explanation =
                 "The peak rate of double-precision multiply-adds, each counted as two operations. "
                 "Consumer GPUs run them 16 to 64 times more slowly than single precision.",
             .unit = "GFLOP/s",
             .suite = Suite::Quick,
             .dimensions = 1,
             .traits = {.group = BenchmarkGroup::Compute, .peak = Peak::Fp64}},
            [](Bench& bench, const Case&) {
                return floatingPoint(bench, {arithmetic::twice, &arithmetic::twiceSwing,
                                             "CL_DEVICE_DOUBLE_FP_CONFIG", "cl_khr_fp64"});
            }};
}

Definition fp16() {
    return {{.id = "compute.fp16",
             .title = "FP16",
             .explanation =
                 "The peak rate of half-precision multiply-adds on packed vectors, outside any matrix units. "
                 "It is tried even where cl_khr_fp16 is not advertised, and labelled if it works there.",
             .unit = "GFLOP/s",
             .suite = Suite::Quick,
             .dimensions = 1,
             .traits = {.group = BenchmarkGroup::Compute, .peak = Peak::Fp16}},
            [](Bench& bench, const Case&) {
                return floatingPoint(bench,
                                     {arithmetic::half, nullptr, "CL_DEVICE_HALF_FP_CONFIG", "cl_khr_fp16"});
            }};
}

Definition int64() {
    return integer("compute.int64", "INT64",
                   "The peak rate of 64-bit integer multiply-adds, each counted as two operations. "
                   "Most GPUs build each one from several 32-bit instructions.",
                   Suite::Full, arithmetic::long64);
}

Definition int32() {
    return integer("compute.int32", "INT32",
                   "The peak rate of 32-bit integer multiply-adds, each counted as two operations. "
                   "Index arithmetic and hashing run at this rate.",
                   Suite::Quick, arithmetic::int32, Peak::Int32);
}

Definition int16() {
    return integer("compute.int16", "INT16",
                   "The peak rate of 16-bit integer multiply-adds, each counted as two operations. "
                   "Only devices with packed 16-bit instructions beat their 32-bit rate.",
                   Suite::Full, arithmetic::short16);
}

Definition int8Dot() {
    return {{.id = "compute.int8-dot",
             .revision = 2,
             .title = "INT8 dot product",
             .explanation =
                 "The peak rate of dot products of four 8-bit numbers, each counted as eight operations. "
                 "Where OpenCL reaches no such instruction, plain arithmetic stands in and is labelled.",
             .unit = "GOP/s",
             .dimensions = 1,
             .traits = {.group = BenchmarkGroup::Compute, .peak = Peak::Int8Dot}},
            dotPoints};
}

} // namespace clgauge::benchmarks
