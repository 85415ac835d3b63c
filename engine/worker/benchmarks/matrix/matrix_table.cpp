#include "worker/benchmarks/matrix/matrix_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

namespace clgauge::benchmarks {
namespace {

namespace generation {
enum : unsigned {
    Turing = 1U << 0,
    Ampere = 1U << 1,
    Ada = 1U << 2, // And the Blackwell of graphics cards, whose matrix units are of the same kind.
    Hopper = 1U << 3,
    Blackwell = 1U << 4,
    Cdna1 = 1U << 5,
    Cdna2 = 1U << 6,
    Cdna3 = 1U << 7,
    Cdna4 = 1U << 8,
    Rdna3 = 1U << 9,
    Rdna4 = 1U << 10,
    NarrowXe = 1U << 11,
    WideXe = 1U << 12,
    FromAmpere = Ampere | Ada | Hopper | Blackwell,
};
} // namespace generation

// clang-format off
constexpr auto matrixTypeRows = std::to_array<MatrixType>({
    {Peak::MatrixFp16, "fp16", "FP16", "halves and summing in single precision",               2, 5,  "float",  'f', 2},
    {Peak::MatrixBf16, "bf16", "BF16", "bfloat16 and summing in single precision",             2, 8,  "float",  'f'},
    {Peak::MatrixTf32, "tf32", "TF32", "floats cut to 19 bits and summing in single precision", 4, 8,  "float",  'f'},
    {Peak::MatrixInt8, "int8", "INT8", "signed bytes and summing in 32-bit integers",          1, 0,  "int",    'r'},
    {Peak::MatrixFp8,  "fp8",  "FP8",  "8-bit floats (E4M3) and summing in single precision",  1, 4,  "float",  'f'},
    {Peak::MatrixFp64, "fp64", "FP64", "and summing in double precision",                      8, 11, "double", 'd'},
});

constexpr auto matrixInstructionRows = [] {
    using namespace generation;
    using enum MatrixFamily;
    using enum MatrixQuirk;
    constexpr Peak fp16 = Peak::MatrixFp16, bf16 = Peak::MatrixBf16, tf32 = Peak::MatrixTf32,
                   int8 = Peak::MatrixInt8, fp8 = Peak::MatrixFp8, fp64 = Peak::MatrixFp64;
    constexpr std::string_view plain = "a, b, c";
    constexpr std::string_view unswizzled = "a, b, c, 0, 0, 0";
    constexpr std::string_view withSigns = "true, a, true, b, c, false";
    constexpr std::string_view bfloat8 = "__bf16 __attribute__((ext_vector_type(8)))";
    return std::to_array<MatrixInstruction>({
        // Neither factor is negated or transposed.
        {fp16, Hopper, WarpGroup, 128, 64, 256, 16, "f32.f16.f16",   ", 1, 1, 0, 0"},
        {bf16, Hopper, WarpGroup, 128, 64, 256, 16, "f32.bf16.bf16", ", 1, 1, 0, 0"},
        {tf32, Hopper, WarpGroup, 128, 64, 256, 8,  "f32.tf32.tf32", ", 1, 1"},
        {int8, Hopper, WarpGroup, 128, 64, 256, 32, "s32.s8.s8"},
        {fp8,  Hopper, WarpGroup, 128, 64, 256, 32, "f32.e4m3.e4m3", ", 1, 1"},

        {fp16, Turing,                   Warp, 32, 16, 8, 8,  "f32.f16.f16.f32"},
        {fp16, FromAmpere,               Warp, 32, 16, 8, 16, "f32.f16.f16.f32"},
        {bf16, FromAmpere,               Warp, 32, 16, 8, 16, "f32.bf16.bf16.f32"},
        {tf32, FromAmpere,               Warp, 32, 16, 8, 8,  "f32.tf32.tf32.f32"},
        {int8, Turing,                   Warp, 32, 8,  8, 16, "s32.s8.s8.s32"},
        {int8, FromAmpere,               Warp, 32, 16, 8, 32, "s32.s8.s8.s32"},
        {fp8,  Ada,                      Warp, 32, 16, 8, 32, "f32.e4m3.e4m3.f32"},
        {fp8,  Hopper | Blackwell,       Warp, 32, 16, 8, 32, "f32.e4m3.e4m3.f32", {}, {}, {}, Emulated},
        {fp64, Hopper,                   Warp, 32, 16, 8, 8,  "f64.f64.f64.f64"},
        {fp64, FromAmpere,               Warp, 32, 8,  8, 4,  "f64.f64.f64.f64"},

        {fp16, Cdna4,                 Mfma, 64, 16, 16, 32,  "f32_16x16x32_f16",     unswizzled, "half8",  "half8"},
        {fp16, Cdna1 | Cdna2 | Cdna3 | Cdna4, Mfma, 64, 16, 16, 16, "f32_16x16x16f16", unswizzled, "half4", "half4"},
        {bf16, Cdna1,                 Mfma, 64, 16, 16, 8,   "f32_16x16x8bf16",      unswizzled, "short2", "short2"},
        {bf16, Cdna4,                 Mfma, 64, 16, 16, 32,  "f32_16x16x32_bf16",    unswizzled, bfloat8,  bfloat8},
        {bf16, Cdna2 | Cdna3 | Cdna4, Mfma, 64, 16, 16, 16,  "f32_16x16x16bf16_1k",  unswizzled, "short4", "short4"},
        {tf32, Cdna3,                 Mfma, 64, 16, 16, 8,   "f32_16x16x8_xf32",     unswizzled, "float2", "float2"},
        {int8, Cdna1 | Cdna2,         Mfma, 64, 16, 16, 16,  "i32_16x16x16i8",       unswizzled, "int",    "int"},
        {int8, Cdna4,                 Mfma, 64, 16, 16, 64,  "i32_16x16x64_i8",      unswizzled, "int4",   "int4"},
        {int8, Cdna3 | Cdna4,         Mfma, 64, 16, 16, 32,  "i32_16x16x32_i8",      unswizzled, "long",   "long"},
        {fp8,  Cdna3,                 Mfma, 64, 16, 16, 32,  "f32_16x16x32_fp8_fp8", unswizzled, "long",   "long", GreaterBias},
        // Scales of zero select the form without any.
        {fp8,  Cdna4,                 Mfma, 64, 16, 16, 128, "scale_f32_16x16x128_f8f6f4", "a, b, c, 0, 0, 0, 0, 0, 0", "int8", "int8"},
        {fp8,  Cdna4,                 Mfma, 64, 16, 16, 32,  "f32_16x16x32_fp8_fp8", unswizzled, "long",   "long"},
        {fp64, Cdna2 | Cdna3 | Cdna4, Mfma, 64, 16, 16, 4,   "f64_16x16x4f64",       unswizzled, "double", "double"},

        {fp16, Rdna3, Wmma, 32, 16, 16, 16, "f32_16x16x16_f16_w32",           plain,     "half16",  "half16"},
        {bf16, Rdna3, Wmma, 32, 16, 16, 16, "f32_16x16x16_bf16_w32",          plain,     "short16", "short16"},
        {int8, Rdna3, Wmma, 32, 16, 16, 16, "i32_16x16x16_iu8_w32",           withSigns, "int4",    "int4"},
        {fp16, Rdna4, Wmma, 32, 16, 16, 16, "f32_16x16x16_f16_w32_gfx12",     plain,     "half8",   "half8"},
        {bf16, Rdna4, Wmma, 32, 16, 16, 16, "f32_16x16x16_bf16_w32_gfx12",    plain,     "short8",  "short8"},
        {int8, Rdna4, Wmma, 32, 16, 16, 16, "i32_16x16x16_iu8_w32_gfx12",     withSigns, "int2",    "int2"},
        {fp8,  Rdna4, Wmma, 32, 16, 16, 16, "f32_16x16x16_fp8_fp8_w32_gfx12", plain,     "int2",    "int2"},

        {fp16, NarrowXe, Dpas, 8,  8, 8,  16, "f16_f16_matrix_mad_k16",   plain, "int8",   "int8"},
        {bf16, NarrowXe, Dpas, 8,  8, 8,  16, "bf16_bf16_matrix_mad_k16", plain, "int8",   "int8"},
        {int8, NarrowXe, Dpas, 8,  8, 8,  32, "i8_i8_matrix_mad_k32",     plain, "int8",   "int8"},
        {fp16, WideXe,   Dpas, 16, 8, 16, 16, "f16_f16_matrix_mad_k16",   plain, "short8", "int8"},
        {bf16, WideXe,   Dpas, 16, 8, 16, 16, "bf16_bf16_matrix_mad_k16", plain, "short8", "int8"},
        {tf32, WideXe,   Dpas, 16, 8, 16, 8,  "tf32_tf32_matrix_mad_k8",  plain, "float4", "float8", NeedsTf32Extension},
        {int8, WideXe,   Dpas, 16, 8, 16, 32, "i8_i8_matrix_mad_k32",     plain, "short8", "int8"},
    });
}();
// clang-format on

unsigned nvidiaGenerationOf(const DeviceFacts& device) {
    using namespace generation;
    const std::uint64_t capability = device.nvidiaCapability();
    if (capability >= 120 || capability == 89)
        return Ada;
    if (capability >= 90)
        return capability == 90 ? Hopper : Blackwell;
    return capability >= 80 ? Ampere : capability == 75 ? Turing : 0U;
}

// Zero for a device whose matrix units OpenCL does not reach.
unsigned matrixGenerationOf(const DeviceFacts& device) {
    using namespace generation;
    if (device.has("cl_intel_subgroup_matrix_multiply_accumulate")) {
        // The instruction is as wide as the narrowest sub-group. The other form builds too, but without it.
        const auto sizes = numbersOf(device.properties(), "CL_DEVICE_SUB_GROUP_SIZES_INTEL");
        const std::uint64_t least = sizes.empty() ? 0 : *std::min_element(sizes.begin(), sizes.end());
        return least == 8 ? NarrowXe : least == 16 ? WideXe : 0U;
    }
    // AMD's driver names a device by its instruction set. Asking the compiler would not do: clang 19 claims
    // gfx11's built-in for gfx12 too, and then dies of it.
    constexpr auto amdNames = std::to_array<std::pair<std::string_view, unsigned>>({{"gfx908", Cdna1},
                                                                                    {"gfx90a", Cdna2},
                                                                                    {"gfx94", Cdna3},
                                                                                    {"gfx95", Cdna4},
                                                                                    {"gfx110", Rdna3},
                                                                                    {"gfx115", Rdna3},
                                                                                    {"gfx120", Rdna4}});
    const std::string name = textOf(device.properties(), "CL_DEVICE_NAME");
    for (const auto& [prefix, chips] : amdNames) {
        if (name.starts_with(prefix))
            return chips;
    }
    return nvidiaGenerationOf(device);
}

std::uint64_t bitsOfEntry(const MatrixInstruction& instruction, int entry) {
    const MatrixType& type = typeOf(instruction);
    if (type.exponentBits == 0 || entry == 0)
        return static_cast<std::uint8_t>(entry);
    const std::size_t signBit = 8 * type.bytes - 1;
    const std::size_t fractionBits = signBit - type.exponentBits;
    const std::uint64_t bias = (std::uint64_t{1} << (type.exponentBits - 1)) -
                               (instruction.quirk == MatrixQuirk::GreaterBias ? 0 : 1);
    const int size = std::abs(entry);
    return std::uint64_t{entry < 0} << signBit | (bias + (size > 1 ? 1 : 0)) << fractionBits |
           std::uint64_t{size == 3} << (fractionBits - 1);
}

} // namespace

std::span<const MatrixType> matrixTypes() {
    return matrixTypeRows;
}

const MatrixType& typeOf(const MatrixInstruction& instruction) {
    return *std::find_if(matrixTypeRows.begin(), matrixTypeRows.end(),
                         [&](const MatrixType& type) { return type.peak == instruction.type; });
}

std::vector<const MatrixInstruction*> matrixInstructionsOf(const DeviceFacts& device, Peak type) {
    const unsigned chip = matrixGenerationOf(device);
    std::vector<const MatrixInstruction*> found;
    for (const MatrixInstruction& instruction : matrixInstructionRows) {
        if (instruction.type == type && (instruction.chips & chip) != 0 &&
            (instruction.quirk != MatrixQuirk::NeedsTf32Extension ||
             device.has("cl_intel_subgroup_matrix_multiply_accumulate_tf32")))
            found.push_back(&instruction);
    }
    return found;
}

std::string instructionName(const MatrixInstruction& instruction) {
    // In the order of MatrixFamily.
    constexpr std::array starts{"wgmma.", "mma.sync.", "mfma_", "wmma_", "intel_sub_group_"};
    const std::string shape =
        fmt::format("m{}n{}k{}.", instruction.rows, instruction.columns, instruction.depth);
    return fmt::format("{}{}{}", starts.at(static_cast<std::size_t>(instruction.family)),
                       instruction.family <= MatrixFamily::Warp ? shape : "", instruction.stem);
}

std::vector<std::uint32_t> packedEntries(const MatrixInstruction& instruction, std::span<const int> entries) {
    const std::size_t bytes = typeOf(instruction).bytes;
    std::vector<std::uint32_t> words(entries.size() * bytes / 4);
    for (std::size_t at = 0; at < 4 * words.size(); ++at) {
        const std::uint64_t byte = bitsOfEntry(instruction, entries[at / bytes]) >> 8 * (at % bytes) & 0xff;
        words[at / 4] |= static_cast<std::uint32_t>(byte << 8 * (at % 4));
    }
    return words;
}

} // namespace clgauge::benchmarks
