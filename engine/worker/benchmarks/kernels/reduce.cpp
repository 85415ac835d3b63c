#include "embedded/reduce_cl.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/workloads/access.h"
#include "worker/benchmarks/workloads/kernel_workload.h"

namespace clgauge::benchmarks {
namespace {

// The scale is the number of blocks.
struct Reduce final : KernelWorkload {
    Reduce(Bench& bench, std::size_t blocks, const Access& access) : KernelWorkload(bench) {
        const std::size_t bytes = blocks * access.blockBytes();
        // Ones and twos: the sum of even the largest group is a whole number that a float holds exactly.
        const Pattern data = Pattern::smallFloats(Pattern::randomPeriod, 2);
        const Pattern values(data.period(),
                             [&](std::size_t at) { return static_cast<std::uint32_t>(data.floatAt(at)); });
        const auto largestGroup =
            static_cast<std::int64_t>(bench.device().number("CL_DEVICE_MAX_WORK_GROUP_SIZE", 4096));
        const std::size_t items = access.itemsFor(bytes);
        launch(bench.kernel(embedded::reduce_cl, access.defines({{"LARGEST_GROUP", largestGroup}}), "reduce",
                            input(bytes, data), checksum(values.sum(bytes / 4)), narrow(items)),
               {items}, {.operations = static_cast<double>(bytes) / 4, .bytes = static_cast<double>(bytes)});
    }
};

} // namespace

Definition reduce() {
    return {
        {.id = "kernel.reduce",
         .title = "Reduction",
         .explanation =
             "The sum of a large buffer of floats, by a tree in local memory with a barrier at each level. "
             "With one addition for every four bytes, it is bound by the read bandwidth.",
         .unit = "GFLOP/s",
         .dimensions = 1,
         .traits = {BenchmarkGroup::Kernel}},
        [](Bench& bench, const Case&) -> std::vector<Point> {
            const Access access = bench.device().isCpu() ? Access::contiguous(64) : Access::interleaved(8);
            return {
                {{}, {streaming(bench, access.parameters(), 1, access.blockBytes(), maker<Reduce>(access))}}};
        }};
}

} // namespace clgauge::benchmarks
