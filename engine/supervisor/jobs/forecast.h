#pragma once

#include "model/run.h"
#include "supervisor/workers/progress.h"

#include <chrono>
#include <vector>

namespace clgauge {

/// Says how far a run has come and how long it still needs, from each case's expected cost and the pace so
/// far.
class Forecast {
public:
    /// The steps of each device are the cases in this order, and then all their later rounds as one.
    Forecast(const Run& run, const std::vector<Case>& cases, std::size_t devices);

    /// After `done` whole steps and `fraction` of the next.
    Progress at(std::size_t done, double fraction, std::chrono::duration<double> elapsed) const;

    /// Of all steps, on a device that takes `pace` times as long as a usual one.
    std::chrono::duration<double> whole(double pace) const;

private:
    struct Cost {
        double paced = 0; ///< Seconds on a usual device; scaled by the pace so far.
        double fixed = 0; ///< Seconds on any device.
    };

    std::size_t cases_; ///< Of each device.
    std::vector<Cost> costs_;
};

/// A rough guess before the run. A machine's devices take turns, and machines work side by side.
std::chrono::seconds expectedDuration(const Run& machine, const Plan& plan);

} // namespace clgauge
