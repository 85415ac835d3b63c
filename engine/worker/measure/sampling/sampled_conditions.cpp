#include "worker/measure/sampling/sampled_conditions.h"

#include "worker/measure/conditions/condition_watch.h"

namespace clgauge {
namespace {

// A free GPU starts a kernel within microseconds, and another program's time slice lasts a millisecond or
// two.
constexpr std::uint64_t delayedFromNanoseconds = 300'000;

SampledTime sampledTimeOf(const Arm& arm) {
    double timed = 0;
    double delayed = 0;
    for (const Trial& trial : arm.trials) {
        // Later commands also wait for the earlier ones.
        if (trial.commands.empty() || trial.commands.front().type != CL_COMMAND_NDRANGE_KERNEL)
            continue;
        const cl::Timestamps& times = trial.commands.front().times;
        if (times.submitted && times.started >= times.submitted) {
            ++timed;
            delayed += *times.started - *times.submitted > delayedFromNanoseconds ? 1 : 0;
        }
    }
    return {arm.trials.front().start, arm.trials.back().end,
            timed > 0 ? std::optional(delayed / timed) : std::nullopt};
}

void addSustainedSeries(const Bench& bench, const Arm& arm, Result& result) {
    if (arm.sustainedTrials > 0)
        bench.watch->addSeries(
            sampledTimeOf(arm),
            static_cast<double>(arm.sustainedTrials) * arm.setup.workload->work().operations, result);
}

} // namespace

void addConditions(Bench& bench, const Arm& arm, Result& result) {
    if (!bench.watch)
        return;
    bench.watch->conclude(sampledTimeOf(arm), result);
    addSustainedSeries(bench, arm, result);
}

void addConditionsSoFar(const Bench& bench, const Arm& arm, Result& result) {
    if (!bench.watch)
        return;
    bench.watch->describeSoFar(sampledTimeOf(arm), result);
    addSustainedSeries(bench, arm, result);
}

void heedOthers(Bench& bench, std::span<const Arm> arms) {
    for (const Arm& arm : arms) {
        if (Result unused; !arm.failure && !arm.trials.empty())
            addConditions(bench, arm, unused);
    }
}

} // namespace clgauge
