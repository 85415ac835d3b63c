#pragma once

#include "supervisor/kernels/kernel_sender.h"
#include "supervisor/kernels/run_answers.h"

#include <vector>

namespace clgauge {

/// What a task that launches a user's kernel is done with.
struct LaunchSite {
    DeviceWorker& worker;
    Run& run; ///< Gets the findings.
    const Device& device;
    RunAnswers& answers;
    const WorkerLink::Handler& handler; ///< Gets all messages but results and outputs.
};

struct Attempted {
    Outcome outcome;             ///< Done also where the kernel itself crashed or hung.
    std::vector<Result> results; ///< With the run's numbers for their answers. None is a headline.
};

/// Does a task in as many workers as it takes. It goes on in a new one after a local size that cost one, and
/// records such faults itself, since they are not the driver's.
Attempted attemptKernelTask(const LaunchSite& site, const KernelSender& sender, protocol::KernelTask task);

} // namespace clgauge
