#include "worker/measure/sampling/figures.h"

#include "rules/rounds.h"
#include "worker/measure/sampling/sampled_conditions.h"
#include "worker/measure/sampling/timer_check.h"
#include "worker/measure/sampling/transfer_timer.h"

#include <algorithm>
#include <cstdlib>
#include <set>

namespace clgauge {
namespace {

constexpr std::size_t fewestUsableTrials = 3;

double figure(std::string_view unit, const Work& work, Nanoseconds time) {
    const auto nanoseconds = static_cast<double>(std::max<Nanoseconds::rep>(time.count(), 1));
    if (unit == "GB/s")
        return work.bytes / nanoseconds;
    if (unit == "launches/s")
        return 1e9 * work.operations / nanoseconds;
    if (unit == "ns" || unit == "us" || unit == "ms")
        return nanoseconds / work.operations / (unit == "ns" ? 1 : unit == "us" ? 1e3 : 1e6);
    return work.operations / nanoseconds;
}

std::set<cl_command_type> transferTypesOf(const Trial& trial) {
    std::set<cl_command_type> types;
    for (const CommandRecord& command : trial.commands)
        types.insert(command.type);
    types.erase(CL_COMMAND_NDRANGE_KERNEL);
    return types;
}

bool timerUsable(Bench& bench, const Arm& arm, bool headline, Nanoseconds roundTrip) {
    const std::set<cl_command_type> transfers = transferTypesOf(arm.trials.front());
    if (!arm.setup.queues->profiled() || std::any_of(transfers.begin(), transfers.end(), [&](auto type) {
            return bench.experience.distrusts(type);
        }))
        return false;
    // Only a kernel's headline can clear the timer, so that no curve or sweep goes back to it halfway.
    if (bench.experience.timerTrusted == false && !(headline && transfers.empty()))
        return false;
    const bool judged = std::all_of(arm.trials.begin(), arm.trials.end(),
                                    [&](const Trial& trial) { return longEnoughToJudge(trial, roundTrip); });
    if (!judged && bench.experience.timerTrusted != true)
        return false;
    const auto fault = timerFault(arm.trials, roundTrip);
    // Doubt is enough to time this case with the host's clock, but not to accuse a timer that has been right.
    if (!judged || (fault && fault->mayBeLoad && bench.experience.timerTrusted == true))
        return !fault;
    if (fault && !transfers.empty() && bench.experience.timerTrusted == true) {
        for (const cl_command_type type : transfers)
            distrustTransferTimer(bench, type);
        return false;
    }
    bench.experience.timerTrusted = !fault;
    if (fault)
        bench.reportOnce({.kind = fault->kind,
                          .message = fault->description + " clgauge used the host's clock instead.",
                          .advice = "Do not rely on this driver's event times. Time long launches with the "
                                    "host's clock, around clFinish.",
                          .call = "clGetEventProfilingInfo"});
    return !fault;
}

void reportDisorder(Bench& bench) {
    bench.reportOnce(
        {.kind = "timer-order",
         .severity = Severity::Note,
         .message =
             "Some QUEUED or SUBMIT timestamps are missing or out of order. clgauge left those phases out, "
             "and used START and END, which agree with the host's clock.",
         .advice = "Use only END minus START from this driver.",
         .call = "clGetEventProfilingInfo"});
}

// A device's clock may wrap or be reset between trials. Events from after that would be placed wrongly.
bool onOneClock(const Trial& first, const Trial& later) {
    const auto onDevice =
        static_cast<double>(firstTimestamp(later)) - static_cast<double>(firstTimestamp(first));
    const auto onHost = static_cast<double>(Nanoseconds(later.end - first.start).count());
    return onDevice >= 0 && onDevice <= 2 * onHost;
}

} // namespace

void summarise(Bench& bench, const Arm& arm, Timer timer, Result& result, const Arm* inOrder) {
    if (arm.setup.queues->records())
        timer = Timer::Host;
    const Nanoseconds roundTrip = bench.experience.roundTrip.value_or(Nanoseconds{});
    const auto usable = [&](std::size_t index) {
        return deviceTime(arm.trials[index], roundTrip) &&
               (!inOrder || deviceTime(inOrder->trials.at(index), roundTrip));
    };
    std::size_t usableCount = 0;
    for (std::size_t index = 0; index < arm.trials.size(); ++index)
        usableCount += usable(index) ? 1 : 0;
    // Where the host does most of the work, the device's times cannot add up to the host's.
    const bool trusted = timer == Timer::Device ? timerUsable(bench, arm, result.headline, roundTrip)
                                                : bench.experience.timerTrusted.value_or(false) &&
                                                      !hasMark(result, Mark::TimerDistrusted);
    const bool onDevice =
        timer == Timer::Device && trusted && usableCount >= std::min(fewestUsableTrials, arm.trials.size());
    result.timer = onDevice ? Timer::Device : Timer::Host;
    if (result.timer != timer)
        result.marks.push_back(Mark::TimerDistrusted);
    result.work = arm.setup.workload->work();

    const auto valueOf = [&](const Trial& trial) {
        return figure(result.unit, result.work, onDevice ? *deviceTime(trial, roundTrip) : trial.hostTime());
    };
    // Points of curves and sweeps are many, and nobody looks at each one's timeline.
    const std::size_t mostEvents = result.headline ? 1024 : 32;
    const Clock::time_point start = arm.trials.front().start;
    const Trial* firstKept = nullptr;
    for (std::size_t index = 0; index < arm.trials.size(); ++index) {
        const Trial& trial = arm.trials[index];
        if (onDevice && !usable(index)) {
            ++result.rejectedSamples;
            continue;
        }
        const bool room =
            result.events.size() + trial.commands.size() <= mostEvents || (result.headline && !firstKept);
        if (trusted && room && usable(index) && (!firstKept || onOneClock(*firstKept, trial))) {
            firstKept = firstKept ? firstKept : &trial;
            if (appendEvents(result.events, trial, static_cast<std::uint32_t>(result.samples.size()),
                             firstTimestamp(*firstKept)))
                reportDisorder(bench);
        }
        result.samples.push_back({valueOf(trial), trial.start - start, trial.end - start,
                                  inOrder ? std::optional(valueOf(inOrder->trials.at(index))) : std::nullopt,
                                  trial.round});
    }
    concludeFromSamples(result);
    addConditions(bench, arm, result);
}

void summariseSoFar(const Bench& bench, const Arm& arm, Result& result) {
    if (arm.setup.queues->records())
        result.timer = Timer::Host;
    const Nanoseconds roundTrip = bench.experience.roundTrip.value_or(Nanoseconds{});
    const auto usable = [&](const Trial& trial) { return deviceTime(trial, roundTrip).has_value(); };
    if (result.timer == Timer::Device &&
        (bench.experience.timerTrusted != true ||
         std::none_of(arm.trials.begin(), arm.trials.end(), usable) || timerFault(arm.trials, roundTrip))) {
        result.timer = Timer::Host;
        result.marks.push_back(Mark::TimerDistrusted);
    }
    const Work work = arm.setup.workload->work();
    const Clock::time_point start = arm.trials.front().start;
    for (const Trial& trial : arm.trials) {
        if (const auto time = result.timer == Timer::Device ? deviceTime(trial, roundTrip) : trial.hostTime())
            result.samples.push_back(
                {figure(result.unit, work, *time), trial.start - start, trial.end - start, {}, trial.round});
        else
            ++result.rejectedSamples;
    }
    concludeFromSamples(result);
    addConditionsSoFar(bench, arm, result);
}

std::vector<Result> phasesOf(const Result& result) {
    std::vector<Result> phases;
    const auto add = [&](const char* name, const auto& from, const auto& to) {
        Result phase{.localSize = result.localSize,
                     .localSizeChoice = result.localSizeChoice,
                     .parameters = {{"phase", name}},
                     .unit = result.unit,
                     .conditions = result.conditions};
        for (const Mark mark : {Mark::Busy, Mark::Restricted}) {
            if (hasMark(result, mark))
                phase.marks.push_back(mark);
        }
        for (const Event& event : result.events) {
            const std::optional<Nanoseconds> begin = event.*from;
            const std::optional<Nanoseconds> end = event.*to;
            const Sample& whole = result.samples.at(event.sample);
            if (begin && end)
                phase.samples.push_back(
                    {figure(result.unit, {.operations = 1}, *end - *begin), whole.hostStart, whole.hostEnd});
        }
        if (phase.samples.empty()) {
            phase.status = Status::Skipped;
            phase.reason = "The driver's timestamps for this phase cannot be used.";
        } else {
            concludeFromSamples(phase);
        }
        phases.push_back(std::move(phase));
    };
    add("queued", &Event::queued, &Event::submitted);
    add("submitted", &Event::submitted, &Event::started);
    add("running", &Event::started, &Event::ended);
    return phases;
}

} // namespace clgauge
