#include "embedded/grid_cl.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/workloads/kernel_workload.h"

#include <algorithm>

namespace clgauge::benchmarks {
namespace {

// The scale of both is the number of points.
struct Stencil final : KernelWorkload {
    Stencil(Bench& bench, std::size_t points) : KernelWorkload(bench) {
        const std::vector<std::size_t> sides = factorsOf(points, 2);
        const std::size_t width = sides[0];
        const Pattern in = Pattern::smallFloats(Pattern::randomPeriod, 1 << 18);
        const Pattern expected(in.period(), [&](std::size_t at) {
            const std::size_t centre = at + width;
            return wordOf(0.5F * in.floatAt(centre) +
                          0.125F * (in.floatAt(centre - 1) + in.floatAt(centre + 1) + in.floatAt(at) +
                                    in.floatAt(centre + width)));
        });
        const auto count = static_cast<double>(points);
        launch(bench.kernel(embedded::grid_cl, {}, "stencil", input(4 * (points + 2 * width), in),
                            output(4 * points, expected), narrow(width), narrow(sides[1])),
               sides, {.operations = 6 * count, .bytes = 8 * count});
    }
};

struct Volume final : KernelWorkload {
    Volume(Bench& bench, std::size_t points) : KernelWorkload(bench) {
        const std::vector<std::size_t> sides = factorsOf(points, 3);
        const Pattern data = Pattern::random();
        launch(bench.kernel(embedded::grid_cl, {}, "volume", input(4 * points, data),
                            output(4 * points, data), narrow(sides[0]), narrow(sides[1]), narrow(sides[2])),
               sides, {.bytes = 8 * static_cast<double>(points)});
    }
};

template <class Kind>
std::vector<Point> gridPoints(Bench& bench, const Case& /*job*/) {
    Variant variant = streaming(bench, {}, 2, sizeof(float), maker<Kind>());
    variant.smallest = 64;
    // Half a buffer leaves room for the stencil's extra rows. NVIDIA allows 65,535 groups in dimension 1.
    variant.largest = std::min<std::size_t>(variant.largest / 2, std::size_t{1} << 29);
    return {{{}, {variant}}};
}

} // namespace

Definition stencil() {
    return {{.id = "kernel.stencil",
             .title = "Stencil",
             .explanation = "A five-point stencil over a large 2-D grid, with one work-item and six "
                            "operations for each point. "
                            "It is bound by memory, and sensitive to the shape of the work-group.",
             .unit = "GFLOP/s",
             .dimensions = 2,
             .traits = {BenchmarkGroup::Kernel}},
            gridPoints<Stencil>};
}

Definition memoryVolume() {
    return {{.id = "memory.volume",
             .title = "Volume copy",
             .explanation = "A copy through a 3-D grid with one work-item for each 4-byte point, counting "
                            "bytes read and written. "
                            "Beside the plain copy it shows what narrow accesses and 3-D work-groups cost.",
             .unit = "GB/s",
             .dimensions = 3,
             .traits = {BenchmarkGroup::Memory}},
            gridPoints<Volume>};
}

} // namespace clgauge::benchmarks
