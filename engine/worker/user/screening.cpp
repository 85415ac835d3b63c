#include "worker/user/screening.h"

#include "rules/statistics.h"
#include "text/lists.h"
#include "worker/measure/sampling/timer_check.h"

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

std::vector<Sample> launchSamplesOf(const Bench& bench, const Arm& arm) {
    return mapped(arm.trials, [&](const Trial& trial) { return launchSampleOf(bench, arm, trial); });
}

} // namespace

bool isTimedByDevice(const Bench& bench, const Trial& trial) {
    return bench.experience.timerTrusted.value_or(false) &&
           deviceTime(trial, bench.experience.roundTrip.value_or(Nanoseconds{}));
}

Sample launchSampleOf(const Bench& bench, const Arm& arm, const Trial& trial) {
    const Clock::time_point start = arm.trials.front().start;
    return {.value = std::max(trialTime(bench, trial), 1.0) / 1e3 / static_cast<double>(bench.lanes()),
            .hostStart = trial.start - start,
            .hostEnd = trial.end - start};
}

// Another program can hold up any one launch on a CPU for a slice of the scheduler's time.
bool Screening::isHopeless(double time) const {
    const bool cpu = stage_.bench().device().isCpu();
    return best_ && time > (cpu ? 3 * *best_ + 4000 : 2 * *best_ + 20);
}

// Some drivers compile or load a kernel during its first launch. Earlier candidates show how much that adds.
bool Screening::firstLaunchIsHopeless(const Arm& arm) const {
    const Bench& bench = stage_.bench();
    const std::vector<double>& excesses = stage_.firstLaunchExcesses;
    return !excesses.empty() && isTimedByDevice(bench, arm.trials.front()) &&
           isHopeless(launchSampleOf(bench, arm, arm.trials.front()).value -
                      3 * std::max(median(excesses), 0.0));
}

void Screening::screen(Arm& arm, bool needed, bool idle) {
    constexpr std::size_t excessesKept = 15;
    constexpr std::chrono::milliseconds longest(50);
    Bench& bench = stage_.bench();
    if (!needed && firstLaunchIsHopeless(arm))
        return;
    const double first = launchSampleOf(bench, arm, arm.trials.front()).value;
    arm.trials.clear();
    // A GPU lowers its clock while others build.
    if (!best_ && !bench.device().isCpu())
        warmUp(bench, arm.setup);

    const std::size_t most = bench.device().isCpu() ? 5 : 3;
    double fastest = HUGE_VAL;
    do {
        arm.trials.push_back(runTrial(bench, arm.setup));
        fastest = std::min(fastest, launchSampleOf(bench, arm, arm.trials.back()).value);
    } while (arm.trials.size() < most && Clock::now() - arm.trials.front().start < longest &&
             !isHopeless(fastest));

    const auto byHost = [&](const Trial& trial) { return !isTimedByDevice(bench, trial); };
    if (!std::ranges::all_of(arm.trials, byHost))
        std::erase_if(arm.trials, byHost);
    const double usual = median(valuesOf(launchSamplesOf(bench, arm)));
    std::vector<double>& excesses = stage_.firstLaunchExcesses;
    excesses.push_back(first - usual);
    if (excesses.size() > excessesKept)
        excesses.erase(excesses.begin());
    if (!idle)
        best_ = std::min(usual, best_.value_or(usual));
}

void Screening::summarise(const Arm& arm, Result& result) const {
    const Bench& bench = stage_.bench();
    result.samples = launchSamplesOf(bench, arm);
    const Estimate found = estimate(valuesOf(result.samples));
    result.value = found.median;
    if (result.samples.size() > 1)
        result.interval = found.interval;
    result.marks.push_back(Mark::Screened);
    if (!std::ranges::all_of(arm.trials, [&](const Trial& trial) { return isTimedByDevice(bench, trial); })) {
        result.timer = Timer::Host;
        result.marks.push_back(Mark::TimerDistrusted);
    }
}

} // namespace clgauge
