#include "embedded/local_memory_cl.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/workloads/kernel_workload.h"

namespace clgauge::benchmarks {
namespace {

constexpr std::size_t readsInRound = 32;
constexpr std::size_t span = 256;
constexpr std::size_t wordHop = 33;

class LocalRead final : public KernelWorkload {
public:
    LocalRead(Bench& bench, std::size_t scale, std::size_t width) : KernelWorkload(bench) {
        const auto [items, rounds] = spreadOf(bench, scale, 128);
        const Pattern stored(2 * span * width, [](std::size_t) { return randomWord(); });
        const Pattern windows(span, [&](std::size_t start) {
            std::uint32_t sum = 0;
            for (std::size_t word = 0; word < readsInRound * width; ++word)
                sum += stored[(start + word / width * (span / readsInRound)) * width + word % width];
            return sum;
        });
        const Pattern expected(span, [&, turns = rounds](std::size_t item) {
            return Pattern(span, [&](std::size_t turn) { return windows[item + turn * wordHop]; }).sum(turns);
        });
        launch(
            bench.kernel(embedded::local_memory_cl,
                         {{"WIDTH", whole(width)}, {"SPAN", whole(span)}, {"HOP", whole(wordHop)}},
                         "local_sum", table(stored), output(items * 4, expected), narrow(items),
                         narrow(rounds)),
            {items},
            {.bytes = static_cast<double>(items) * static_cast<double>(rounds * readsInRound * width * 4)});
    }
};

std::vector<Point> localMemoryPoints(Bench& bench, const Case& /*job*/) {
    Point point;
    for (const std::size_t width :
         bench.device().isCpu() ? std::vector<std::size_t>{4, 8, 16} : std::vector<std::size_t>{4, 2})
        point.variants.push_back(spreading(bench, {{"width", whole(width)}}, 8192, maker<LocalRead>(width)));
    return {point};
}

} // namespace

Definition memoryLocal() {
    return {{.id = "memory.local",
             .title = "Local memory",
             .explanation =
                 "The rate at which work-items read their group's local memory, free of bank conflicts. "
                 "A CPU has no such memory, so there it is the speed of the nearest cache.",
             .unit = "GB/s",
             .suite = Suite::Quick,
             .dimensions = 1,
             .traits = {BenchmarkGroup::Memory}},
            localMemoryPoints};
}

} // namespace clgauge::benchmarks
