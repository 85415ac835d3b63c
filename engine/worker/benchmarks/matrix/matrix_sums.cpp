// AMD's and Intel's matrix instructions.

#include "embedded/matrix_sums_cl.h"
#include "worker/benchmarks/matrix/matrix_workloads.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace clgauge::benchmarks {
namespace {

constexpr std::size_t sumChains = 4;
constexpr std::size_t summedProductsInRound = 16;
constexpr std::size_t fragmentBytes = 32;

// Varied and equal entries for the left factor, then equal and varied ones for the right. Each fragment
// repeats its four.
constexpr std::array<std::array<int, 4>, 4> fragmentEntries{
    {{1, 3, 2, 1}, {2, 2, 2, 2}, {3, 3, 3, 3}, {3, 2, 1, 3}}};

// Of all entries of a factor of this size.
std::size_t sumOfFactor(std::size_t fragment, std::size_t size, std::size_t lanes) {
    const std::size_t different = std::min<std::size_t>(size / lanes, 4);
    const int* entries = fragmentEntries.at(fragment).data();
    return size / different * static_cast<std::size_t>(std::accumulate(entries, entries + different, 0));
}

// Where all entries of one factor are equal, the product's entries add up to the product of the factors' sums
// over the depth, wherever the entries lie. No entry is zero, so every multiplication counts. All lanes hold
// the same fragments, since gfx11 wants some of them to agree.
struct MatrixSums final : KernelWorkload {
    MatrixSums(Bench& bench, const MatrixInstruction& instruction, Spread spread) : KernelWorkload(bench) {
        const MatrixType& type = typeOf(instruction);
        const std::size_t lanes = instruction.lanes;
        const std::size_t size = instruction.rows * instruction.columns;
        const std::size_t items = spread.items * lanes;
        const std::size_t products = spread.rounds * summedProductsInRound;

        std::vector<int> entries;
        for (const auto& four : fragmentEntries) {
            for (std::size_t at = 0; at < fragmentBytes / type.bytes; ++at)
                entries.push_back(four.at(at % 4));
        }
        const std::vector<std::uint32_t> words = packedEntries(instruction, entries);
        const Pattern fragments(lanes * words.size(),
                                [&](std::size_t at) { return words[at % words.size()]; });
        std::size_t total = 0;
        for (std::size_t chain = 0; chain < sumChains; ++chain) {
            const std::size_t product =
                sumOfFactor(chain % 2, instruction.rows * instruction.depth, lanes) *
                sumOfFactor(2 + chain % 2, instruction.depth * instruction.columns, lanes) /
                instruction.depth;
            total += (2 * chain + 1) * (chain * size + product * products);
        }

        const bool intel = instruction.family == MatrixFamily::Dpas;
        Defines defines{
            {"MULTIPLY_ADD(a, b, c)", fmt::format("{}{}({})", intel ? "" : "__builtin_amdgcn_",
                                                  instructionName(instruction), instruction.arguments)},
            {"LANES", whole(lanes)},
            {"LEFT", std::string(instruction.left)},
            {"RIGHT", std::string(instruction.right)},
            {"SUM", std::string(type.sum)},
            {"SUM_WIDTH", whole(size / lanes)},
            {"CHAINS", whole(sumChains)},
            {"UNROLL", whole(summedProductsInRound)},
            {"LARGEST_GROUP",
             static_cast<std::int64_t>(bench.device().number("CL_DEVICE_MAX_WORK_GROUP_SIZE", 1024))}};
        if (intel)
            defines["SUB_GROUP"] = whole(lanes);
        const std::size_t operationsOfTeam = 2 * size * instruction.depth * sumChains;
        launch(bench.kernel(embedded::matrix_sums_cl, defines, "matrix_sums", table(fragments),
                            output(items * 4, Pattern::constant(narrow(total))), narrow(items),
                            narrow(spread.rounds)),
               {items},
               {.operations = static_cast<double>(operationsOfTeam) * static_cast<double>(products) *
                              static_cast<double>(spread.items)},
               lanes);
    }
};

} // namespace

std::unique_ptr<Workload> builtInProducts(Bench& bench, const MatrixInstruction& instruction, Spread spread) {
    return std::make_unique<MatrixSums>(bench, instruction, spread);
}

} // namespace clgauge::benchmarks
