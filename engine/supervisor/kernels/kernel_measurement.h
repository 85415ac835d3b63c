#pragma once

#include "kernel/outputs/answers.h"
#include "supervisor/kernels/kernel_sender.h"

#include <mutex>
#include <optional>

namespace clgauge {

/// What measuring a plan has to do for a user's kernel. For a plan without one it only records the plan.
class KernelMeasurement {
public:
    /// Reads the kernel's files, and gives the run its plan and the kernel's benchmark. Throws InputError,
    /// also for a plan that came with a run.
    KernelMeasurement(Run& run, const Plan& plan);

    /// In place of asking the worker for a RunCase. It goes on in a new worker after a local size that cost
    /// one, and records such faults itself, since they are not the driver's. Safe from any thread.
    Outcome ask(DeviceWorker& worker, Run& run, const Device& device, const Case& job,
                const WorkerLink::Handler& handler);

    /// Once every device is done: compares the outputs.
    void conclude(Run& run) const;

private:
    class Attempts;

    std::optional<KernelSender> sender_;
    std::vector<KernelParameter> parameters_;
    std::vector<LocalSizeRequest> localSizes_; ///< Of a search.
    bool severalCases_ = false;
    std::mutex mutex_;
    Answers answers_;
};

} // namespace clgauge
