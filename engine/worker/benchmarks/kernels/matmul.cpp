#include "embedded/matmul_cl.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/workloads/kernel_workload.h"

namespace clgauge::benchmarks {
namespace {

constexpr std::size_t blockSide = 8;
// The entries repeat with these periods, so the product has only 13 x 11 different ones for the host to
// compute.
constexpr std::size_t periodOfA = 13;
constexpr std::size_t periodOfB = 11;

// The scale is the product of the three sides, in blocks.
struct Matmul final : KernelWorkload {
    Matmul(Bench& bench, std::size_t scale) : KernelWorkload(bench) {
        const std::vector<std::size_t> sides = factorsOf(scale, 3);
        const std::size_t columns = blockSide * sides[0];
        const std::size_t rows = blockSide * sides[1];
        const std::size_t depth = blockSide * sides[2];
        const Pattern a = Pattern::smallFloats(periodOfA, 31);
        const Pattern b = Pattern::smallFloats(periodOfB, 31);
        const Pattern products(periodOfA * periodOfB, [&](std::size_t index) {
            float sum = 0;
            for (std::size_t inner = 0; inner < depth; ++inner)
                sum += a.floatAt(inner * rows + index / periodOfB) *
                       b.floatAt(inner * columns + index % periodOfB);
            return wordOf(sum);
        });
        const Pattern expected(periodOfA * columns, [&](std::size_t at) {
            return products[at / columns * periodOfB + at % columns % periodOfB];
        });
        launch(bench.kernel(embedded::matmul_cl, {}, "matmul", input(4 * rows * depth, a),
                            input(4 * depth * columns, b), output(4 * rows * columns, expected),
                            narrow(sides[0]), narrow(sides[1]), narrow(depth)),
               {sides[0], sides[1]},
               {.operations = 2 * static_cast<double>(rows * columns) * static_cast<double>(depth),
                .bytes = 4 * static_cast<double>(rows * depth + depth * columns + rows * columns)});
    }
};

std::vector<Point> matmulPoints(Bench& bench, const Case& /*job*/) {
    // Up to this side the sums stay exact.
    std::size_t side = 8192;
    while (4 * side * side > bench.largestBuffer(3))
        side /= 2;
    const std::size_t blocks = side / blockSide;
    return {{{}, {{{}, 1, blocks * blocks * blocks, maker<Matmul>()}}}};
}

} // namespace

Definition matmul() {
    return {{.id = "kernel.matmul",
             .title = "Matrix product",
             .explanation = "A single-precision product of large matrices, in portable OpenCL C with an 8x8 "
                            "block for each work-item. "
                            "It shows how much of the FP32 peak a plain, compute-bound kernel gets.",
             .unit = "GFLOP/s",
             .dimensions = 2,
             .traits = {BenchmarkGroup::Kernel}},
            matmulPoints};
}

} // namespace clgauge::benchmarks
