#pragma once

#include "worker/measure/trials/renewable.h"
#include "worker/measure/tuning/calibration.h"

#include <functional>

namespace clgauge {

struct SweepRequest {
    const Calibrated& calibrated;
    Renewable& workload; ///< In place of the calibrated one.
    protocol::Recipe recipe;
    const Queues& queues;
    Result blank; ///< What every size's result starts from.
    const Benchmark& benchmark;
    Timer timer;
    /// Called with the progress from 0 to 1, and with each risky size before it is tried (else an empty one).
    std::function<void(const LocalSize&, double)> announce;
};

/// Measures the same workload at every size of sweepSizes() and at the driver's choice, in turns, and sends a
/// result for each. Returns the best size within the kernel's limit, which is the headline.
LocalSize sweepLocalSizes(Bench& bench, const SweepRequest& request);

/// Launches a size beyond the kernel's limit once. Throws Unsupported, with the limit, if it is refused or
/// computes wrongly: the driver had said so.
void tryBeyondKernelLimit(Bench& bench, const Setup& setup, const LaunchLimits& limits);

} // namespace clgauge
