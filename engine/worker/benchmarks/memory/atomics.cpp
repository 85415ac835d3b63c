#include "embedded/atomics_cl.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/workloads/kernel_workload.h"

namespace clgauge::benchmarks {
namespace {

enum class Target { Global, Contended, Local };

constexpr std::size_t additionsInRound = 16;

struct Atomics final : KernelWorkload {
    Atomics(Bench& bench, std::size_t scale, Target target) : KernelWorkload(bench) {
        const auto [items, rounds] = spreadOf(bench, scale, target == Target::Local ? 16 : 1);
        const std::uint32_t perItem = narrow(additionsInRound * rounds * (rounds + 1) / 2);
        const std::uint32_t total = perItem * narrow(items);
        const Work work{.operations =
                            static_cast<double>(items) * static_cast<double>(rounds * additionsInRound)};
        if (target == Target::Local) {
            launch(bench.kernel(embedded::atomics_cl, {}, "add_local", checksum(total), narrow(items),
                                narrow(rounds)),
                   {items}, work);
            return;
        }
        // The counters start from the poison.
        const bool shared = target == Target::Contended;
        cl_mem counters =
            shared ? checksum(total) : output(4 * items, Pattern::constant(Pattern::poisonWord + perItem));
        launch(bench.kernel(embedded::atomics_cl, {}, "add_global", counters, narrow(items), narrow(rounds),
                            shared ? 0U : ~0U),
               {items}, work);
    }
};

Point pointFor(const Bench& bench, const char* name, Target target) {
    return {{{"target", name}}, {spreading(bench, {}, 1024, maker<Atomics>(target))}};
}

} // namespace

Definition memoryAtomics() {
    return {
        {.id = "memory.atomics",
         .title = "Atomics",
         .explanation =
             "Atomic 32-bit additions a second, with a global counter for each work-item as the headline. "
             "One global counter for all, and counters in local memory, are measured beside it.",
         .unit = "GOP/s",
         .dimensions = 1,
         .series = "target",
         .traits = {BenchmarkGroup::Memory}},
        [](Bench& bench, const Case&) -> std::vector<Point> {
            return {pointFor(bench, "global", Target::Global),
                    pointFor(bench, "global, one counter", Target::Contended),
                    pointFor(bench, "local", Target::Local)};
        }};
}

} // namespace clgauge::benchmarks
