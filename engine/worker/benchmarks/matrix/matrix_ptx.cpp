// NVIDIA's matrix instructions. The layouts are those of the PTX manual.

#include "embedded/matrix_warp_cl.h"
#include "embedded/matrix_warp_group_cl.h"
#include "worker/benchmarks/matrix/hopper_ptx.h"
#include "worker/benchmarks/matrix/matrix_workloads.h"

#include <fmt/core.h>

#include <numeric>
#include <utility>

namespace clgauge::benchmarks {
namespace {

constexpr std::size_t warpChains = 4;
constexpr std::size_t warpUnroll = 16;
constexpr std::size_t warpTurns = 4;
// The assembler's time grows with the square of this.
constexpr std::size_t warpGroupProductsInRound = 9;

// The rows of the left factors, one after another, and then the columns of the right one.
class RandomFactors {
public:
    RandomFactors(const MatrixInstruction& instruction, std::size_t lefts)
        : instruction_(instruction), lefts_(lefts), entries_(lines() * instruction.depth) {
        for (int& entry : entries_)
            entry = static_cast<int>(randomWord() % 3) - 1;
    }

    std::size_t lines() const { return firstColumn() + instruction_.columns; }
    std::size_t firstColumn() const { return lefts_ * instruction_.rows; }

    /// Appends one of the pieces of this many bytes that a line is made of.
    void append(std::vector<int>& to, std::size_t line, std::size_t piece, std::size_t bytes) const {
        const std::size_t count = bytes / typeOf(instruction_).bytes;
        for (std::size_t inner = piece * count; inner < (piece + 1) * count; ++inner)
            to.push_back(entries_.at(line * instruction_.depth + inner));
    }

    /// What each lane makes of its entries of the products, each weighted with its place.
    Pattern expected(std::size_t repeats) const {
        const std::size_t held = instruction_.rows * instruction_.columns / instruction_.lanes;
        return {instruction_.lanes, [&](std::size_t lane) {
                    std::uint32_t total = 0;
                    for (std::size_t place = 0; place < lefts_ * held; ++place) {
                        const std::size_t part = place % held;
                        const std::size_t row = lane / 32 * 16 + lane % 32 / 4 + part / 2 % 2 * 8;
                        const std::size_t column = part / 4 * 8 + lane % 4 * 2 + part % 2;
                        total += narrow(place + 1) *
                                 product(place / held * instruction_.rows + row, firstColumn() + column);
                    }
                    return total * narrow(repeats);
                }};
    }

private:
    std::uint32_t product(std::size_t row, std::size_t column) const {
        const int* left = &entries_.at(row * instruction_.depth);
        return static_cast<std::uint32_t>(std::inner_product(left, left + instruction_.depth,
                                                             &entries_.at(column * instruction_.depth), 0));
    }

    const MatrixInstruction& instruction_;
    std::size_t lefts_;
    std::vector<int> entries_;
};

// "{%4, %5}".
std::string ptxRegisters(std::size_t first, std::size_t count) {
    std::string text;
    for (std::size_t index = 0; index < count; ++index)
        text += fmt::format("{}%{}", index == 0 ? "" : ", ", first + index);
    return '{' + text + '}';
}

// "r"(a[0]), "r"(a[1]).
std::string ptxBindings(const std::string& constraint, std::string_view array, std::size_t count) {
    std::string text;
    for (std::size_t index = 0; index < count; ++index)
        text += fmt::format("{}\"{}\"({}[{}])", index == 0 ? "" : ", ", constraint, array, index);
    return text;
}

class PtxProducts : public KernelWorkload {
protected:
    PtxProducts(Bench& bench, const MatrixInstruction& instruction)
        : KernelWorkload(bench), instruction_(instruction) {}

    /// Each round multiplies every left factor `inRound` times.
    void multiply(cl::Kernel kernel, const RandomFactors& factors, const std::vector<int>& arranged,
                  Spread spread, std::size_t inRound) {
        const std::vector<std::uint32_t> words = packedEntries(instruction_, arranged);
        const std::size_t items = spread.items * instruction_.lanes;
        const std::size_t repeats = spread.rounds * inRound;
        kernel.setArguments(table(Pattern(words.size(), [&](std::size_t at) { return words[at]; })),
                            output(4 * items, factors.expected(repeats)), narrow(items),
                            narrow(spread.rounds));
        const std::size_t multiplications = factors.firstColumn() * instruction_.columns * instruction_.depth;
        launch(std::move(kernel), {items},
               {.operations = 2 * static_cast<double>(multiplications) * static_cast<double>(repeats) *
                              static_cast<double>(spread.items)},
               instruction_.lanes);
    }

private:
    const MatrixInstruction& instruction_;
};

struct WarpProducts final : PtxProducts {
    WarpProducts(Bench& bench, const MatrixInstruction& instruction, Spread spread)
        : PtxProducts(bench, instruction) {
        const MatrixType& type = typeOf(instruction);
        const bool wide = type.bytes == 8;
        const std::size_t registerBytes = wide ? 8 : 4;
        // Four lanes share a line, and take its pieces in turns. They hold one line of every eight.
        const std::size_t rights = instruction.depth * type.bytes / registerBytes / 4;
        const std::size_t rowsHeld = instruction.rows / 8;
        const std::size_t lefts = rights * rowsHeld;
        const std::size_t sums = 2 * rowsHeld;

        const RandomFactors factors(instruction, warpChains);
        std::vector<int> fragments;
        for (std::size_t lane = 0; lane < instruction.lanes; ++lane) {
            const auto hold = [&](std::size_t firstLine, std::size_t turn) {
                factors.append(fragments, firstLine + lane / 4, 4 * turn + lane % 4, registerBytes);
            };
            for (std::size_t chain = 0; chain < warpChains; ++chain) {
                for (std::size_t part = 0; part < lefts; ++part)
                    hold(chain * instruction.rows + part % rowsHeld * 8, part / rowsHeld);
            }
            for (std::size_t part = 0; part < rights; ++part)
                hold(factors.firstColumn(), part);
        }

        const std::string constraint = wide ? "l" : "r";
        const Defines defines{
            {"INSTRUCTION", fmt::format("\"mma.sync.aligned.m{0}n{1}k{2}.row.col.{3} {4}, {5}, {6}, {4};\"",
                                        instruction.rows, instruction.columns, instruction.depth,
                                        instruction.stem, ptxRegisters(0, sums), ptxRegisters(sums, lefts),
                                        ptxRegisters(sums + lefts, rights))},
            {"OUTPUTS(sums)", ptxBindings({'+', type.sumConstraint}, "sums", sums)},
            {"INPUTS(left, right)",
             ptxBindings(constraint, "left", lefts) + ", " + ptxBindings(constraint, "right", rights)},
            {"REGISTER", wide ? "ulong" : "uint"},
            {"SUM", std::string(type.sum)},
            {"LEFTS", whole(lefts)},
            {"RIGHTS", whole(rights)},
            {"SUMS", whole(sums)},
            {"CHAINS", whole(warpChains)},
            {"UNROLL", whole(warpUnroll)},
            {"TURNS", whole(warpTurns)},
            {"EMULATED", whole(instruction.quirk == MatrixQuirk::Emulated ? 1 : 0)}};
        cl::Kernel kernel(bench.program(embedded::matrix_warp_cl, defines), "matrix_warp");
        kernel.setArgument(4, cl_uint{0});
        multiply(std::move(kernel), factors, fragments, spread, warpTurns * warpUnroll);
    }
};

struct WarpGroupProducts final : PtxProducts {
    WarpGroupProducts(Bench& bench, const MatrixInstruction& instruction, Spread spread)
        : PtxProducts(bench, instruction) {
        const MatrixType& type = typeOf(instruction);
        const RandomFactors factors(instruction, 1);
        std::vector<int> blocks;
        for (std::size_t at = 0; at < 2 * factors.lines(); ++at)
            factors.append(blocks, at / 16 * 8 + at % 8, at / 8 % 2, 16);

        const std::size_t sums = instruction.rows * instruction.columns / instruction.lanes;
        const Defines defines{
            {"COMMENT", fmt::format("\"{}\"", hopperOnly)},
            {"INSTRUCTION(add)",
             fmt::format("\"wgmma.mma_async.sync.aligned.m{}n{}k{}.{} {}, %{}, %{}, \" add \"{}\"",
                         instruction.rows, instruction.columns, instruction.depth, instruction.stem,
                         ptxRegisters(0, sums), sums, sums + 1, instruction.arguments)},
            {"OUTPUTS(sums)", ptxBindings({'=', type.sumConstraint}, "sums", sums)},
            {"SUM", std::string(type.sum)},
            {"ROWS", whole(instruction.rows)},
            {"COLUMNS", whole(instruction.columns)},
            {"SUMS", whole(sums)},
            {"FURTHER_PRODUCTS", whole(warpGroupProductsInRound - 1)}};
        const cl::Program& program = bench.rewritten(bench.program(embedded::matrix_warp_group_cl, defines),
                                                     withWarpGroupInstructions);
        multiply(cl::Kernel(program, "matrix_warp_group"), factors, blocks, spread, warpGroupProductsInRound);
    }
};

} // namespace

std::unique_ptr<Workload> warpGroupProducts(Bench& bench, const MatrixInstruction& instruction,
                                            Spread spread) {
    return std::make_unique<WarpGroupProducts>(bench, instruction, spread);
}

std::unique_ptr<Workload> warpProducts(Bench& bench, const MatrixInstruction& instruction, Spread spread) {
    return std::make_unique<WarpProducts>(bench, instruction, spread);
}

} // namespace clgauge::benchmarks
