#include "worker/measure/sampling/profiled_round_trip.h"

#include "worker/measure/bench/failure.h"
#include "worker/measure/sampling/figures.h"

#include <utility>

namespace clgauge {

std::vector<Result> profiledRoundTrip(Bench& bench, const Arm& arm, Result blank) {
    Result trip = std::move(blank);
    trip.parameters["phase"] = "profiled round trip";
    // As many events are kept as for a headline, since the phases and the timeline come from them.
    trip.headline = true;
    if (arm.setup.queues->profiled())
        summarise(bench, arm, Timer::Host, trip);
    else
        trip = failed(trip, {Status::Skipped, "The driver refuses a queue with profiling."});
    trip.headline = false;
    std::vector<Result> results = phasesOf(trip);
    results.insert(results.begin(), std::move(trip));
    return results;
}

} // namespace clgauge
