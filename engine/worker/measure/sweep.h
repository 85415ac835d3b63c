#pragma once

#include "worker/measure/calibration.h"
#include "worker/measure/sampling.h"

#include <functional>

namespace clgauge {

struct SweepRequest {
    const Calibrated& calibrated;
    const Queues& queues;
    Result blank; ///< What every size's result starts from.
    const Benchmark& benchmark;
    Timer timer;
    /// Called with the progress from 0 to 1, and with each risky size before it is tried (else an empty one).
    std::function<void(const LocalSize&, double)> announce;
};

/// Why a small group is not launched.
inline constexpr std::string_view watchdogWarning =
    "Larger groups are already so slow that this launch might outlast a display's watchdog.";

/// Samples the arms in turns, those far behind the best only a few times, and reorders them. `progress` runs
/// from 0 to 1. Once `patience` is up, three samples of each have to do.
void sampleInTurns(Bench& bench, std::span<Arm> arms, const std::function<void(double)>& progress,
                   Nanoseconds patience = Nanoseconds::max());

/// Measures the same workload at every size of sweepSizes() and at the driver's choice, in turns, and sends a
/// result for each. Returns the best size within the kernel's limit, which is the headline.
LocalSize sweepLocalSizes(Bench& bench, const SweepRequest& request);

/// Launches a size beyond the kernel's limit once. Throws Unsupported, with the limit, if it is refused or
/// computes wrongly: the driver had said so.
void tryBeyondKernelLimit(Bench& bench, const Setup& setup, const LaunchLimits& limits);

} // namespace clgauge
