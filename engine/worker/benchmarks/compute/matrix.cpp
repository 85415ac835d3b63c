#include "embedded/matrix_cl.h"
#include "embedded/matrix_sums_cl.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/workloads/kernel_workload.h"
#include "worker/measure/bench/failure.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace clgauge::benchmarks {
namespace {

constexpr std::size_t warp = 32;
constexpr std::size_t fragmentChains = 4;
constexpr std::size_t productsInRound = 16;
constexpr double operationsInProduct = 2 * 16 * 8 * 16;
// 0, 1, 2 and 3.
constexpr std::array<std::uint32_t, 4> halfBits{0, 0x3c00, 0x4000, 0x4200};

// Row by row, with entries of 0, 1 or 2: the sums stay whole numbers that a float holds exactly.
using Matrix = std::array<std::array<std::uint32_t, 16>, 16>;

Matrix randomMatrix() {
    Matrix matrix{};
    for (auto& row : matrix) {
        for (std::uint32_t& entry : row)
            entry = randomWord() % 3;
    }
    return matrix;
}

std::uint32_t halves(const Matrix& matrix, std::size_t row, std::size_t column) {
    return halfBits.at(matrix.at(row).at(column)) | halfBits.at(matrix.at(row).at(column + 1)) << 16;
}

class MatrixProducts final : public KernelWorkload {
public:
    MatrixProducts(Bench& bench, std::size_t scale) : KernelWorkload(bench) {
        const Spread spread = spreadOf(bench, scale, 16);
        const std::size_t items = spread.items * (warp / 4);
        const std::size_t rounds = spread.rounds;
        const Matrix a = randomMatrix();
        const Matrix bTransposed = randomMatrix();
        // The fragments' layout is that of the PTX manual: a lane has a row (lane / 4) and a pair of columns.
        const Pattern fragments(warp * 8, [&](std::size_t index) {
            const std::size_t lane = index / 8;
            const std::size_t part = index % 8;
            if (part < 4)
                return halves(a, lane / 4 + 8 * (part % 2), lane % 4 * 2 + 8 * (part / 2));
            return halves(bTransposed, lane / 4, lane % 4 * 2 + 8 * (part % 2));
        });
        const Pattern expected(warp, [&](std::size_t lane) {
            std::size_t total = 0;
            for (std::size_t part = 0; part < 4; ++part) {
                std::size_t product = 0;
                for (std::size_t inner = 0; inner < 16; ++inner)
                    product += std::size_t{a.at(lane / 4 + 8 * (part / 2)).at(inner)} *
                               bTransposed.at(lane % 4 * 2 + part % 2).at(inner);
                for (std::size_t chain = 0; chain < fragmentChains; ++chain)
                    total += (2 * part + 1) * (chain + product * rounds * productsInRound);
            }
            return narrow(total);
        });
        launch(bench.kernel(embedded::matrix_cl,
                            {{"CHAINS", whole(fragmentChains)}, {"UNROLL", whole(productsInRound)}}, "matrix",
                            table(fragments), output(items * 4, expected), narrow(items), narrow(rounds)),
               {items},
               {.operations = operationsInProduct / warp *
                              static_cast<double>(items * fragmentChains * productsInRound * rounds)},
               warp);
    }
};

/// One instruction that adds the product of a rows x depth and a depth x columns matrix to a third.
struct MatrixInstruction {
    const char* name;
    const char* call; ///< With the operands a, b and c.
    std::size_t lanes;
    std::size_t rows, columns, depth;
    const char* left; ///< The types of one work-item's fragments.
    const char* right;
    bool subGroup = false; ///< The kernel must ask for sub-groups of `lanes`.
};

// clang-format off
constexpr MatrixInstruction mfma{
    "mfma", "__builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0)", 64, 16, 16, 16, "half4", "half4"};
constexpr MatrixInstruction deepMfma{
    "mfma", "__builtin_amdgcn_mfma_f32_16x16x32_f16(a, b, c, 0, 0, 0)", 64, 16, 16, 32, "half8", "half8"};
constexpr MatrixInstruction wmma11{
    "wmma", "__builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, b, c)", 32, 16, 16, 16, "half16", "half16"};
constexpr MatrixInstruction wmma12{
    "wmma", "__builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(a, b, c)", 32, 16, 16, 16, "half8", "half8"};
constexpr MatrixInstruction dpas8{
    "dpas", "intel_sub_group_f16_f16_matrix_mad_k16(a, b, c)", 8, 8, 8, 16, "int8", "int8", true};
constexpr MatrixInstruction dpas16{
    "dpas", "intel_sub_group_f16_f16_matrix_mad_k16(a, b, c)", 16, 8, 16, 16, "short8", "int8", true};
// clang-format on

// AMD's driver names a device by its instruction set. Asking the compiler would not do: clang 19 claims
// gfx11's built-in for gfx12 too, and then dies of it.
constexpr std::array<std::pair<std::string_view, const MatrixInstruction*>, 7> amdInstructions{{
    {"gfx908", &mfma},
    {"gfx90a", &mfma},
    {"gfx94", &mfma},
    {"gfx95", &deepMfma},
    {"gfx110", &wmma11},
    {"gfx115", &wmma11},
    {"gfx120", &wmma12},
}};

const MatrixInstruction* matrixInstructionOf(const DeviceFacts& device) {
    if (device.has("cl_intel_subgroup_matrix_multiply_accumulate")) {
        // The instruction is as wide as the narrowest sub-group. The other form builds too, but without it.
        const auto sizes = numbersOf(device.properties(), "CL_DEVICE_SUB_GROUP_SIZES_INTEL");
        const std::uint64_t least = sizes.empty() ? 0 : *std::min_element(sizes.begin(), sizes.end());
        return least == dpas8.lanes ? &dpas8 : least == dpas16.lanes ? &dpas16 : nullptr;
    }
    const std::string name = textOf(device.properties(), "CL_DEVICE_NAME");
    for (const auto& [prefix, instruction] : amdInstructions) {
        if (name.starts_with(prefix))
            return instruction;
    }
    return nullptr;
}

// Where all entries of one factor are equal, the product's entries add up to rows * columns * depth times
// that entry times the mean of the other factor, wherever the entries lie. No entry is zero, so every
// multiplication counts. All lanes hold the same fragments, since gfx11 wants some of them to agree.
class MatrixSums final : public KernelWorkload {
public:
    MatrixSums(Bench& bench, std::size_t scale, const MatrixInstruction* instruction)
        : KernelWorkload(bench) {
        const auto& [name, call, lanes, rows, columns, depth, left, right, subGroup] = *instruction;
        const Spread spread = spreadOf(bench, scale, 64);
        const std::size_t items = spread.items * (lanes / 4);
        const std::size_t products = spread.rounds * productsInRound;
        const std::size_t multiplications = rows * columns * depth;

        // Four fragments of 16 halves: varied and equal ones for the left, equal and varied for the right.
        // Each repeats after four entries, so the shortest fragment has the mean of the longest.
        constexpr std::array<std::array<std::size_t, 4>, 4> entries{
            {{1, 3, 2, 1}, {2, 2, 2, 2}, {3, 3, 3, 3}, {3, 2, 1, 3}}};
        const Pattern fragments(lanes * 32, [&](std::size_t word) {
            const auto& four = entries.at(word / 8 % 4);
            return halfBits.at(four.at(word % 2 * 2)) | halfBits.at(four.at(word % 2 * 2 + 1)) << 16;
        });
        const auto sumOf = [&](std::size_t fragment) {
            return std::accumulate(entries.at(fragment).begin(), entries.at(fragment).end(), std::size_t{0});
        };
        std::size_t total = 0;
        for (std::size_t chain = 0; chain < fragmentChains; ++chain) {
            const std::size_t product = multiplications * sumOf(chain % 2) * sumOf(2 + chain % 2) / 16;
            total += (2 * chain + 1) * (chain * rows * columns + product * products);
        }

        Defines defines{{"MULTIPLY_ADD(a, b, c)", call},
                        {"LANES", whole(lanes)},
                        {"LEFT", left},
                        {"RIGHT", right},
                        {"SUM_WIDTH", whole(rows * columns / lanes)},
                        {"CHAINS", whole(fragmentChains)},
                        {"UNROLL", whole(productsInRound)},
                        {"LARGEST_GROUP", static_cast<std::int64_t>(
                                              bench.device().number("CL_DEVICE_MAX_WORK_GROUP_SIZE", 1024))}};
        if (subGroup)
            defines["SUB_GROUP"] = whole(lanes);
        const auto operationsOfItem = 2 * multiplications / lanes * fragmentChains * products;
        launch(bench.kernel(embedded::matrix_sums_cl, defines, "matrix_sums", table(fragments),
                            output(items * 4, Pattern::constant(narrow(total))), narrow(items),
                            narrow(spread.rounds)),
               {items}, {.operations = static_cast<double>(operationsOfItem) * static_cast<double>(items)},
               lanes);
    }
};

std::vector<Point> matrixPoints(Bench& bench, const Case& /*job*/) {
    if (bench.device().nvidiaCapability() >= 80) {
        Variant variant = spreading(bench, {}, 1024, maker<MatrixProducts>());
        variant.marks = {Mark::Unadvertised};
        return {{{}, {variant}}};
    }
    const MatrixInstruction* instruction = matrixInstructionOf(bench.device());
    if (!instruction)
        throw Unsupported("OpenCL reaches no matrix units here. It does on NVIDIA's GPUs from Ampere on, on "
                          "AMD's CDNA, RDNA 3 and RDNA 4 with AMD's driver, and on Intel's with XMX.");
    // After more rounds the sums would no longer be exact.
    const Variant variant =
        spreading(bench, {{"variant", instruction->name}}, 1024, maker<MatrixSums>(instruction));
    return {{.variants = {variant}, .unproven = true}};
}

} // namespace

Definition matrixFp16() {
    return {
        {.id = "compute.matrix-fp16",
         .title = "FP16 matrix units",
         .explanation =
             "The peak rate of the matrix units, multiplying halves and summing in single precision. "
             "OpenCL C reaches them through inline PTX on NVIDIA, and built-in functions on AMD and Intel.",
         .unit = "GFLOP/s",
         .dimensions = 1,
         .traits = {.group = BenchmarkGroup::Compute, .peak = Peak::MatrixFp16}},
        matrixPoints};
}

} // namespace clgauge::benchmarks
