#pragma once

#include "worker/measure/trials/trial.h"

#include <chrono>
#include <memory>

namespace clgauge {

struct Calibrated {
    const Variant* variant = nullptr;
    std::size_t scale = 0;
    std::unique_ptr<Workload> workload;
    LaunchLimits limits;
    LocalSize local;
};

inline constexpr std::chrono::milliseconds longestBatch{50};

/// How long a batch should last: long enough that the host's share does not count, and far below the time
/// after which a desktop resets its GPU.
Nanoseconds targetTime(const Bench& bench);

struct CalibrationRequest {
    const Queues* queues = nullptr;
    /// The local size to run with. Without one, or where it is not sure to launch, a likely one is taken.
    /// One that the driver refuses gives way to a smaller one.
    std::optional<LocalSize> local;
    std::size_t from = 0; ///< A scale that is known to be short, if any.
    double stretch = 1;   ///< Of the target time.
};

/// Grows the variant from its smallest scale until a batch reaches the target time. Every step is verified.
/// Throws Unsupported, WrongOutput or cl::Error.
Calibrated calibrate(Bench& bench, const Variant& variant, const CalibrationRequest& request);

} // namespace clgauge
