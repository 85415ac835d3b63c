#include "worker/measure/tuning/proportion.h"

#include "text/figures.h"
#include "worker/measure/bench/failure.h"
#include "worker/measure/sampling/sampling.h"
#include "worker/measure/trials/lanes.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace clgauge {

void expectTimeToFollowWork(Bench& bench, const Calibrated& calibrated, const Queues& queues) {
    constexpr int fewestPairs = 2;
    constexpr int mostPairs = 30;
    // Less than half is no sign of work left out: on a busy device, a longer launch is interrupted more
    // often.
    constexpr double mostShare = 0.6;
    const auto halved = makeLanes(bench, {.make = calibrated.variant->halved}, calibrated.scale);
    const auto timeOf = [&](Workload& workload) {
        return trialTime(bench, runTrial(bench, {&workload, &queues, calibrated.local}));
    };
    // Noise only ever slows a trial, so the shortest of each come closer to the truth with every pair.
    double whole = std::numeric_limits<double>::infinity();
    double half = whole;
    for (int pairs = 1; pairs <= mostPairs; ++pairs) {
        half = std::min(half, timeOf(*halved));
        whole = std::min(whole, timeOf(*calibrated.workload));
        if (pairs >= fewestPairs && half <= mostShare * whole)
            return;
    }
    throw Unsupported(
        fmt::format("Half the work took {} of the time, so a rate would not be that of the work.",
                    formatPercent(half / whole)));
}

} // namespace clgauge
