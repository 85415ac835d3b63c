#include "embedded/grid_cl.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/workloads/kernel_workload.h"

#include <algorithm>
#include <utility>

namespace clgauge::benchmarks {
namespace {

/// The points of one work-item.
struct GridShare {
    std::size_t width = 1;
    std::size_t rows = 1;
    bool bypass = false;

    Defines defines() const {
        return {{"WIDTH", whole(width)}, {"ROWS", whole(rows)}, {"BYPASS", bypass ? 1 : 0}};
    }

    Parameters parameters() const {
        Parameters all{{"width", whole(width)}, {"rows", whole(rows)}};
        if (bypass)
            all["variant"] = "non-temporal";
        return all;
    }
};

// The scale of both is the number of points.
struct Stencil final : KernelWorkload {
    static constexpr std::size_t dimensions = 2;
    static constexpr GridShare onGpu{4, 2};

    Stencil(Bench& bench, std::size_t points, GridShare share) : KernelWorkload(bench) {
        const std::vector<std::size_t> sides = factorsOf(points, dimensions);
        const std::size_t width = sides[0];
        const Pattern in = Pattern::smallFloats(Pattern::randomPeriod, 1 << 18);
        const Pattern expected(in.period(), [&](std::size_t at) {
            const std::size_t centre = at + width;
            return wordOf(0.5F * in.floatAt(centre) +
                          0.125F * (in.floatAt(centre - 1) + in.floatAt(centre + 1) + in.floatAt(at) +
                                    in.floatAt(centre + width)));
        });
        const auto count = static_cast<double>(points);
        launch(bench.kernel(embedded::grid_cl, share.defines(), "stencil",
                            input(4 * (points + 2 * width), in), output(4 * points, expected), narrow(width),
                            narrow(sides[1])),
               {width / share.width, sides[1] / share.rows}, {.operations = 6 * count, .bytes = 8 * count});
    }
};

struct Volume final : KernelWorkload {
    static constexpr std::size_t dimensions = 3;
    static constexpr GridShare onGpu{4, 1};

    Volume(Bench& bench, std::size_t points, GridShare share) : KernelWorkload(bench) {
        const std::vector<std::size_t> sides = factorsOf(points, dimensions);
        const Pattern data = Pattern::random();
        launch(bench.kernel(embedded::grid_cl, share.defines(), "volume", input(4 * points, data),
                            output(4 * points, data), narrow(sides[0] / share.width), narrow(sides[1]),
                            narrow(sides[2])),
               {sides[0] / share.width, sides[1] / share.rows, sides[2]},
               {.bytes = 8 * static_cast<double>(points)});
    }
};

template <class Kind>
std::vector<Point> gridPoints(Bench& bench, const Case& /*job*/) {
    std::vector<GridShare> shares{GridShare{}};
    if (bench.device().isGpu())
        shares.push_back(Kind::onGpu);
    if (bench.device().isCpu())
        shares.push_back({.width = 16, .bypass = true});
    Point point;
    for (const GridShare& share : shares) {
        Variant variant = streaming(bench, share.parameters(), 2, sizeof(float), maker<Kind>(share));
        for (std::size_t dimension = 0; dimension < Kind::dimensions; ++dimension)
            variant.smallest *= std::max({share.width, share.rows, std::size_t{4}});
        // Half a buffer leaves room for the stencil's extra rows. NVIDIA allows 65,535 groups in dimension 1.
        variant.largest = std::min<std::size_t>(variant.largest / 2, std::size_t{1} << 29);
        variant.dispensable = share.bypass;
        point.variants.push_back(std::move(variant));
    }
    return {point};
}

} // namespace

Definition stencil() {
    return {
        {.id = "kernel.stencil",
         .revision = 2,
         .title = "Stencil",
         .explanation =
             "A five-point stencil over a large 2-D grid, with six operations for each point. "
             "It is bound by memory, whose rate a GPU reaches only where a work-item takes several points.",
         .unit = "GFLOP/s",
         .dimensions = 2,
         .traits = {BenchmarkGroup::Kernel}},
        gridPoints<Stencil>};
}

Definition memoryVolume() {
    return {{.id = "memory.volume",
             .revision = 2,
             .title = "Volume copy",
             .explanation = "A copy through a 3-D grid of 4-byte points, counting bytes read and written. "
                            "Beside the plain copy it shows what a 3-D range and its work-groups cost.",
             .unit = "GB/s",
             .dimensions = 3,
             .traits = {BenchmarkGroup::Memory}},
            gridPoints<Volume>};
}

} // namespace clgauge::benchmarks
