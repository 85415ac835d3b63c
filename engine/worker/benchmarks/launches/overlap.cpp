#include "worker/benchmarks/catalogue.h"
#include "worker/measure/trials/spin.h"

#include <algorithm>

namespace clgauge::benchmarks {

Definition queueOverlap() {
    return {{.id = "queue.overlap",
             .title = "Kernel overlap",
             .explanation =
                 "Eight independent kernels of one small work-group each, on separate buffers, which leave "
                 "most of the device idle. "
                 "A queue mode that really runs them side by side finishes up to eight times sooner.",
             .unit = "GOP/s",
             .queueUse = QueueUse::Study,
             .traits = {BenchmarkGroup::Queue, Role::Overlap, Bottleneck::Scheduler}},
            [](Bench&, const Case& job) -> std::vector<Point> {
                return {{{}, {spinning(std::max<std::size_t>(8, job.queue.queues))}}};
            }};
}

} // namespace clgauge::benchmarks
