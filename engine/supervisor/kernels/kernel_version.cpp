#include "supervisor/kernels/kernel_version.h"

#include "kernel/launch/kernel_plan.h"

#include <utility>

namespace clgauge {

KernelVersion::KernelVersion(const KernelPlan& plan, std::string id, bool isOld)
    : sender(plan.setup, KernelSender::Files::All),
      parameters(chosenKernel(plan.setup, plan.builds).parameters), digests(sender.digests(plan)),
      benchmark(std::move(id)), old(isOld) {}

protocol::KernelTask KernelVersion::task(protocol::KernelTask::Action action, std::size_t combination,
                                         QueueMode queue) const {
    protocol::KernelTask made = sender.task(action);
    made.parameters = parameters;
    made.combination = combination;
    made.old = old;
    made.queue = queue;
    return made;
}

} // namespace clgauge
