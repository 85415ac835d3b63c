#include "embedded/matmul_cl.h"
#include "embedded/matmul_cpu_cl.h"
#include "embedded/matmul_tiled_cl.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/workloads/kernel_workload.h"
#include "worker/measure/bench/failure.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace clgauge::benchmarks {
namespace {

// The entries repeat with these periods, so the product has only 13 x 11 different ones for the host to
// compute.
constexpr std::size_t periodOfA = 13;
constexpr std::size_t periodOfB = 11;
// Up to this depth the sums stay exact.
constexpr std::size_t greatestMatmulDepth = 8192;

struct MatmulSides {
    std::size_t columns, rows, depth;

    std::size_t largestBytes() const { return 4 * std::max({columns * rows, columns * depth, rows * depth}); }
};

/// Each takes a, b, c and the three sides. Its range has a place for each tile of c.
struct MatmulKernel {
    std::string_view source;
    const char* name;
    Defines defines;
    MatmulSides tile;            ///< The sides are multiples of these.
    std::size_t itemsInTile = 1; ///< Along the range's first dimension.
};

// The count of tiles becomes a multiple of the compute units, so that none waits for the others at the end. A
// processor's launches are small, and need tiles for its cores more than they need depth.
MatmulSides sidesAt(const DeviceFacts& device, MatmulSides sides, std::size_t scale) {
    sides.columns *= device.computeUnits() >> std::countr_zero(device.computeUnits());
    for (const std::size_t flatness = device.isCpu() ? 2 : 1; scale > 1; scale /= 2) {
        if (flatness * sides.depth < std::min(sides.columns, sides.rows))
            sides.depth *= 2;
        else
            (sides.rows < sides.columns ? sides.rows : sides.columns) *= 2;
    }
    return sides;
}

struct Matmul final : KernelWorkload {
    Matmul(Bench& bench, std::size_t scale, const MatmulKernel& code) : KernelWorkload(bench) {
        cl::Kernel kernel(bench.program(code.source, code.defines), code.name);
        if (const std::size_t most = kernel.limits().maxGroupSize; most != 0 && most < code.itemsInTile)
            throw Unsupported(fmt::format("The tile needs {} work-items a group, but its kernel allows {}.",
                                          code.itemsInTile, most));
        const MatmulSides sides = sidesAt(bench.device(), code.tile, scale);
        const std::size_t columns = sides.columns;
        const std::size_t rows = sides.rows;
        const std::size_t depth = sides.depth;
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
        kernel.setArguments(input(4 * rows * depth, a), input(4 * depth * columns, b),
                            output(4 * rows * columns, expected), narrow(columns), narrow(rows),
                            narrow(depth));
        launch(std::move(kernel), {columns / code.tile.columns * code.itemsInTile, rows / code.tile.rows},
               {.operations = 2 * static_cast<double>(rows * columns) * static_cast<double>(depth),
                .bytes = 4 * static_cast<double>(rows * depth + depth * columns + rows * columns)});
    }
};

std::vector<std::uint64_t> subGroupSizesOf(const DeviceFacts& device) {
    return numbersOf(device.properties(), "CL_DEVICE_SUB_GROUP_SIZES_INTEL");
}

Variant matmulVariant(const Bench& bench, MatmulKernel code, Parameters parameters = {}) {
    // Intel's compiler may choose sub-groups so wide that the sums no longer fit a thread's registers.
    const auto subGroups = subGroupSizesOf(bench.device());
    code.defines["NARROW_SUB_GROUPS"] =
        subGroups.empty() || bench.device().isCpu()
            ? ""
            : fmt::format("__attribute__((intel_reqd_sub_group_size({})))",
                          *std::min_element(subGroups.begin(), subGroups.end()));
    const auto fits = [&](std::size_t scale) {
        const MatmulSides sides = sidesAt(bench.device(), code.tile, scale);
        return sides.largestBytes() <= bench.largestBuffer(3) && sides.depth <= greatestMatmulDepth;
    };
    std::size_t largest = 0;
    for (std::size_t scale = 1; fits(scale); scale *= 2)
        largest = scale;
    return {std::move(parameters), 1, largest, maker<Matmul>(code)};
}

Parameters describeTiling(const MatmulSides& tile, std::size_t rows, std::size_t columns) {
    return {{"tile", fmt::format("{}x{}x{}", tile.rows, tile.columns, tile.depth)},
            {"block", fmt::format("{}x{}", rows, columns)}};
}

/// A group has `down` by `across` work-items, each with a block of `rows` by `columns` sums.
struct GpuTiling {
    std::size_t down, across, rows, columns, depth;
};

// A block, with the lines that are read ahead, must fit a work-item's registers.
std::vector<GpuTiling> gpuTilingsFor(const DeviceFacts& device) {
    if (device.nvidiaCapability() >= 50)
        return {{16, 16, 8, 16, 16}, {8, 8, 8, 16, 16}};
    constexpr GpuTiling small{8, 8, 4, 4, 8};
    if (!subGroupSizesOf(device).empty())
        return {{16, 16, 8, 4, 16}, small};
    return {{16, 16, 8, 8, 8}, small};
}

void addGpuTiling(std::vector<Variant>& variants, const Bench& bench, const GpuTiling& tiling) {
    const DeviceFacts& device = bench.device();
    const MatmulSides tile{tiling.across * tiling.columns, tiling.down * tiling.rows, tiling.depth};
    const std::size_t items = tiling.down * tiling.across;
    const auto extents = numbersOf(device.properties(), "CL_DEVICE_MAX_WORK_ITEM_SIZES");
    if (items > device.number("CL_DEVICE_MAX_WORK_GROUP_SIZE") ||
        (!extents.empty() && items > extents.front()) ||
        2 * (tile.rows + tile.columns) * tile.depth * 4 > device.number("CL_DEVICE_LOCAL_MEM_SIZE"))
        return;
    const Defines defines{{"DOWN", whole(tiling.down)},
                          {"ACROSS", whole(tiling.across)},
                          {"ROWS", whole(tiling.rows)},
                          {"COLUMNS", whole(tiling.columns)},
                          {"DEPTH", whole(tiling.depth)}};
    variants.push_back(matmulVariant(bench, {embedded::matmul_tiled_cl, "matmul_tiled", defines, tile, items},
                                     describeTiling(tile, tiling.rows, tiling.columns)));
}

Variant cpuTiling(const Bench& bench) {
    // Drivers that vectorise across work-items report a width of 1, and then eight is a fair guess.
    const std::uint64_t native = bench.device().number("CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT", 1);
    const std::size_t width = native >= 16 ? 16 : native == 4 ? 4 : 8;
    // The sums take three quarters of the registers: AVX2 has 16, while AVX-512 and NEON have 32.
    constexpr std::size_t rows = 6;
    const std::size_t vectors = width == 8 ? 2 : 4;
    // Its slices fit a core's second cache, and the smallest stack that a driver's threads have.
    constexpr MatmulSides tile{256, 192, 128};
    const Defines defines{{"WIDTH", whole(width)},
                          {"ROWS", whole(rows)},
                          {"VECTORS", whole(vectors)},
                          {"TILE_ROWS", whole(tile.rows)},
                          {"TILE_COLUMNS", whole(tile.columns)},
                          {"DEPTH", whole(tile.depth)}};
    Variant variant =
        matmulVariant(bench, {embedded::matmul_cpu_cl, "matmul_cpu", defines, {tile.columns, tile.rows, 4}},
                      describeTiling(tile, rows, vectors * width));
    // Copying pays only from some 200 MFLOP for each core on, and a busy host would end the calibration
    // sooner.
    constexpr std::size_t scaleOfCore = 512;
    variant.wanted =
        std::min(variant.largest, scaleOfCore << std::countr_zero(bench.device().computeUnits()));
    return variant;
}

std::vector<Variant> tiledMatmuls(const Bench& bench) {
    const DeviceFacts& device = bench.device();
    std::vector<Variant> variants;
    if (device.isGpu()) {
        for (const GpuTiling& tiling : gpuTilingsFor(device))
            addGpuTiling(variants, bench, tiling);
    }
    if (device.isCpu())
        variants.push_back(cpuTiling(bench));
    return variants;
}

std::vector<Point> matmulPoints(Bench& bench, const Case& job) {
    // Intel's compiler starts a turn with all its loads, and has no registers for those of four steps.
    const Defines plain{{"UNROLL", whole(subGroupSizesOf(bench.device()).empty() ? 4 : 1)}};
    std::vector<Point> points{
        {{{"kernel", "plain"}}, {matmulVariant(bench, {embedded::matmul_cl, "matmul", plain, {8, 8, 8}})}}};
    // A tile fixes the local size.
    if (job.localSize.choice != LocalSizeChoice::Auto || job.fallback)
        return points;
    if (std::vector<Variant> tiled = tiledMatmuls(bench); !tiled.empty())
        points.insert(
            points.begin(),
            {.parameters = {{"kernel", "tiled"}}, .variants = std::move(tiled), .hasFallback = true});
    return points;
}

} // namespace

Definition matmul() {
    return {{.id = "kernel.matmul",
             .revision = 2,
             .title = "Matrix product",
             .explanation =
                 "A single-precision product of large matrices in portable OpenCL C, in the tiles that "
                 "suit the device best. A plain kernel beside it shows what tiling buys, and is the "
                 "one that runs at a local size of your choice.",
             .unit = "GFLOP/s",
             .dimensions = 2,
             .series = "kernel",
             .traits = {BenchmarkGroup::Kernel, Role::Tiling}},
            matmulPoints};
}

} // namespace clgauge::benchmarks
