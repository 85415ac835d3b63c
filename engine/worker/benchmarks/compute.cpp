// The arithmetic benchmarks: which shapes of chains.cl each is tried in.

#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/chains.h"
#include "worker/measure/failure.h"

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

// A GPU hides latency behind other work-items, and wants a long loop body. A CPU needs as many independent
// chains as it has multiply-adds in flight.
std::vector<Variant> shapesOf(const DeviceFacts& device, const Arithmetic& arithmetic,
                              const std::string& step, const std::string& extension = {}) {
    const std::size_t word = std::max<std::size_t>(4 / arithmetic.bytes, 1);
    std::vector<Variant> variants;
    if (device.isGpu())
        variants.push_back(chains(arithmetic, {step, word, 2, 256, extension}));
    if (device.isCpu()) {
        variants.push_back(chains(arithmetic, {step, cpuWidth(device, arithmetic), 8, 8, extension}));
        variants.push_back(chains(arithmetic, {step, cpuWidth(device, arithmetic), 7, 8, extension}));
        variants.push_back(chains(arithmetic, {step, word, 4, 16, extension}));
    }
    return variants;
}

std::vector<Variant> marked(std::vector<Variant> variants, Mark mark) {
    for (Variant& variant : variants)
        variant.marks.push_back(mark);
    return variants;
}

std::vector<Point> floatingPoint(const DeviceFacts& device, const Arithmetic& arithmetic, const char* config,
                                 const std::string& extension = {}) {
    const std::uint64_t abilities = device.number(config);
    if (abilities != 0 && (abilities & CL_FP_ROUND_TO_NEAREST) == 0)
        throw Unsupported(
            "The device does not round this type to nearest, so its results cannot be checked.");
    std::vector<Variant> variants = shapesOf(device, arithmetic, "TURN", extension);
    if (!extension.empty() && !device.has(extension) && abilities == 0)
        return {{{}, marked({variants.front()}, Mark::Unadvertised)}};
    // Not every compiler fuses an expression by itself. NVIDIA's does, and its builds are slow.
    if (device.isGpu() && device.nvidiaCapability() == 0)
        variants.push_back(chains(
            arithmetic, {"TURN_FMA", std::max<std::size_t>(4 / arithmetic.bytes, 2), 4, 32, extension}));
    return {{{}, variants}};
}

std::vector<Point> singlePrecision(Bench& bench, const Case& /*job*/) {
    return floatingPoint(bench.device(), arithmetic::single, "CL_DEVICE_SINGLE_FP_CONFIG");
}

Definition integer(const char* id, const char* title, const char* explanation, Suite suite,
                   const Arithmetic& arithmetic) {
    return {{.id = id,
             .title = title,
             .explanation = explanation,
             .unit = "GOP/s",
             .suite = suite,
             .dimensions = 1},
            [&arithmetic](Bench& bench, const Case&) -> std::vector<Point> {
                const DeviceFacts& device = bench.device();
                const bool optional = arithmetic.bytes == 8 &&
                                      textOf(device.properties(), "CL_DEVICE_PROFILE") == "EMBEDDED_PROFILE";
                const std::vector<Variant> variants = shapesOf(device, arithmetic, "MULTIPLY");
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
             .dimensions = 1},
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
             .dimensions = 1},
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
             .dimensions = 1},
            [](Bench& bench, const Case&) {
                return floatingPoint(bench.device(), arithmetic::twice, "CL_DEVICE_DOUBLE_FP_CONFIG",
                                     "cl_khr_fp64");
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
             .dimensions = 1},
            [](Bench& bench, const Case&) {
                return floatingPoint(bench.device(), arithmetic::half, "CL_DEVICE_HALF_FP_CONFIG",
                                     "cl_khr_fp16");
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
                   Suite::Quick, arithmetic::int32);
}

Definition int16() {
    return integer("compute.int16", "INT16",
                   "The peak rate of 16-bit integer multiply-adds, each counted as two operations. "
                   "Only devices with packed 16-bit instructions beat their 32-bit rate.",
                   Suite::Full, arithmetic::short16);
}

Definition int8Dot() {
    return {
        {.id = "compute.int8-dot",
         .title = "INT8 dot product",
         .explanation =
             "The peak rate of dot products of four 8-bit numbers, each counted as eight operations. "
             "Where OpenCL reaches no such instruction, plain arithmetic stands in and is labelled.",
         .unit = "GOP/s",
         .dimensions = 1},
        [](Bench& bench, const Case&) -> std::vector<Point> {
            const DeviceFacts& device = bench.device();
            if (device.nvidiaCapability() >= 61)
                return {{{}, marked({chains(arithmetic::dot8, {"DOT_PTX", 1, 2, 256})}, Mark::Unadvertised)}};
            const std::size_t width = device.isCpu() ? cpuWidth(device, arithmetic::dot8) : 1;
            std::vector<Variant> variants =
                marked({chains(arithmetic::dot8, {"DOT_PLAIN", width, 4, 4})}, Mark::Emulated);
            if (device.has("cl_khr_integer_dot_product"))
                variants.push_back(chains(arithmetic::dot8, {"DOT_KHR", 1, 4, 32}));
            return {{{}, variants}};
        }};
}

} // namespace clgauge::benchmarks
