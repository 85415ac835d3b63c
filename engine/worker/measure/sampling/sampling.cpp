#include "worker/measure/sampling/sampling.h"

#include "rules/statistics.h"
#include "text/lists.h"
#include "worker/measure/bench/failure.h"
#include "worker/measure/sampling/figures.h"
#include "worker/measure/sampling/timer_check.h"

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

using namespace std::chrono_literals;

constexpr double tightSpread = 0.003;

Nanoseconds roundTripOf(const Bench& bench) {
    return bench.experience.roundTrip.value_or(0ns);
}

std::vector<double> trialTimes(const Bench& bench, const Arm& arm) {
    return mapped(arm.trials, [&](const Trial& trial) { return trialTime(bench, trial); });
}

bool isTight(const Bench& bench, const Arm& arm) {
    return estimate(trialTimes(bench, arm)).spread() <= tightSpread;
}

// A busy host looks like a slow timer in any one trial, so a timer is not condemned on a few.
bool needsMoreEvidence(const Bench& bench, const Arm& arm, const Effort& effort) {
    if (effort.timer == Timer::Host || !arm.setup.queues->profiled() ||
        bench.experience.timerTrusted == false ||
        arm.trials.size() >= 8 * std::max<std::size_t>(effort.fewest, 3))
        return false;
    const auto usable = std::count_if(arm.trials.begin(), arm.trials.end(), [&](const Trial& trial) {
        return deviceTime(trial, roundTripOf(bench)).has_value();
    });
    return static_cast<std::size_t>(usable) < effort.fewest || timerFault(arm.trials, roundTripOf(bench));
}

} // namespace

double trialTime(const Bench& bench, const Trial& trial) {
    const auto onDevice =
        bench.experience.timerTrusted.value_or(false) ? deviceTime(trial, roundTripOf(bench)) : std::nullopt;
    return static_cast<double>(onDevice.value_or(trial.hostTime()).count());
}

void warmUp(Bench& bench, const Setup& setup) {
    const auto start = Clock::now();
    double best = trialTime(bench, runTrial(bench, setup));
    for (int steady = 0; steady < 2 && Clock::now() - start < 300ms;) {
        const double time = trialTime(bench, runTrial(bench, setup));
        steady = time < 0.99 * best ? 0 : steady + 1;
        best = std::min(best, time);
    }
}

Nanoseconds usualTime(const Bench& bench, const Arm& arm) {
    return Nanoseconds(std::llround(median(trialTimes(bench, arm))));
}

void warmUpAgain(Bench& bench, const Setup& setup, std::optional<Nanoseconds> usual) {
    double time = trialTime(bench, runTrial(bench, setup));
    const auto end = Clock::now() + 100ms;
    // Two of a processor's threads on one core cost far more than its noise does.
    const double slack = bench.device().isCpu() ? 1.25 : 1.02;
    while (usual && time > slack * static_cast<double>(usual->count()) && Clock::now() < end)
        time = trialTime(bench, runTrial(bench, setup));
}

void tellSamples(Bench& bench, std::span<Arm> arms) {
    const auto start = Clock::now();
    const auto hasNews = [](const Arm& arm) {
        return arm.blank && (arm.failure ? arm.told.trials > 0 : arm.trials.size() > arm.told.trials);
    };
    // The figure of an arm that has since gone wrong is taken back at once.
    if (std::none_of(arms.begin(), arms.end(), [&](const Arm& arm) {
            return hasNews(arm) && (arm.failure || start >= arm.told.nextDue);
        }))
        return;
    protocol::Sampled message;
    for (const Arm& arm : arms) {
        if (!hasNews(arm))
            continue;
        Result& result = message.results.emplace_back(*arm.blank);
        if (arm.failure)
            result.status = Status::Failed;
        else
            summariseSoFar(bench, arm, result);
    }
    bench.send(std::move(message));
    const auto nextDue = std::max(Told().nextDue, start + 100 * (Clock::now() - start));
    for (Arm& arm : arms)
        arm.told = {arm.failure ? 0 : std::max(arm.told.trials, arm.trials.size()), nextDue};
}

void sampleRound(Bench& bench, std::span<Arm> arms, std::size_t first) {
    for (std::size_t turn = 0; turn < arms.size(); ++turn) {
        Arm& arm = arms[(first + turn) % arms.size()];
        if (arm.failure)
            continue;
        try {
            arm.trials.push_back(runTrial(bench, arm.setup));
            arm.trials.back().round = arm.round;
        } catch (const WrongOutput&) {
            arm.failure = std::current_exception();
        } catch (const cl::Error& error) {
            if (cl::driverLost || error.code() == CL_MEM_OBJECT_ALLOCATION_FAILURE)
                throw;
            arm.failure = std::current_exception();
        }
        tellSamples(bench, arms);
    }
}

void sampleUntilTight(Bench& bench, std::span<Arm> arms, const Effort& effort) {
    const auto start = Clock::now();
    const auto allRunning = [&](const auto& condition) {
        return std::all_of(arms.begin(), arms.end(),
                           [&](const Arm& arm) { return arm.failure || condition(arm); });
    };
    for (std::size_t rounds = 1; rounds <= effort.most; ++rounds) {
        // No arm always follows the same other one's wait.
        sampleRound(bench, arms, rounds);
        const auto elapsed = Clock::now() - start;
        if (allRunning([](const Arm&) { return false; }))
            return;
        if (rounds < effort.fewest || elapsed < effort.shortest)
            continue;
        const bool enough =
            elapsed >= effort.longest ||
            (rounds >= effort.usual && allRunning([&](const Arm& arm) { return isTight(bench, arm); }));
        if (enough && allRunning([&](const Arm& arm) { return !needsMoreEvidence(bench, arm, effort); }))
            return;
    }
}

} // namespace clgauge
