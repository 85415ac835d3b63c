#include "embedded/matrix_cl.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/workloads/kernel_workload.h"
#include "worker/measure/bench/failure.h"

#include <array>

namespace clgauge::benchmarks {
namespace {

constexpr std::size_t warp = 32;
constexpr std::size_t fragmentChains = 4;
constexpr std::size_t productsInRound = 16;
constexpr double operationsInProduct = 2 * 16 * 8 * 16;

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
    constexpr std::array<std::uint32_t, 3> bits{0, 0x3c00, 0x4000};
    return bits.at(matrix.at(row).at(column)) | bits.at(matrix.at(row).at(column + 1)) << 16;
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

} // namespace

Definition matrixFp16() {
    return {
        {.id = "compute.matrix-fp16",
         .title = "FP16 matrix units",
         .explanation =
             "The peak rate of the matrix units, multiplying halves and summing in single precision. "
             "OpenCL C reaches them on NVIDIA through inline PTX; other vendors' are skipped.",
         .unit = "GFLOP/s",
         .dimensions = 1,
         .traits = {.group = BenchmarkGroup::Compute, .peak = Peak::MatrixFp16}},
        [](Bench& bench, const Case&) -> std::vector<Point> {
            if (bench.device().nvidiaCapability() < 80)
                throw Unsupported(
                    "clgauge reaches matrix units only on NVIDIA GPUs of compute capability 8.0 or later.");
            Variant variant = spreading(bench, {}, 1024, maker<MatrixProducts>());
            variant.marks = {Mark::Unadvertised};
            return {{{}, {variant}}};
        }};
}

} // namespace clgauge::benchmarks
