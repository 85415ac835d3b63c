#pragma once

#include "supervisor/kernels/kernel_version.h"
#include "supervisor/kernels/run_answers.h"

#include <chrono>
#include <optional>
#include <string>

namespace clgauge {

/// What measuring a plan has to do for a user's kernel. For a plan without one it only records the plan.
class KernelMeasurement {
public:
    /// Reads the kernel's files, and gives the run its plan and the kernel's benchmarks. Throws InputError,
    /// also for a plan that came with a run.
    KernelMeasurement(Run& run, const Plan& plan);

    /// In place of asking the worker for a RunCase. It records the kernel's faults itself, since they are not
    /// the driver's, and keeps `progress` up to date for Progress::search. Safe from any thread.
    Outcome ask(DeviceWorker& worker, Run& run, const Device& device, const Case& job,
                const WorkerLink::Handler& handler, std::string& progress);

    /// Once every device is done: compares the outputs.
    void conclude(Run& run) const;

private:
    /// The cases of one machine share the budget equally.
    std::optional<std::chrono::milliseconds> budgetOfCase(const Run& part) const;

    Plan plan_;
    std::optional<KernelVersion> newer_;
    std::optional<KernelVersion> older_;
    std::size_t casesOfDevice_ = 0;
    RunAnswers answers_;
};

} // namespace clgauge
