#include "worker/measure/sampling/timer_check.h"

#include "rules/statistics.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace clgauge {
namespace {

using namespace std::chrono_literals;

struct Span {
    std::uint64_t first = UINT64_MAX;
    std::uint64_t last = 0;

    double length() const { return static_cast<double>(last - first); }
};

std::optional<Span> spanOf(const Trial& trial) {
    Span span;
    for (const CommandRecord& command : trial.commands) {
        const cl::Timestamps& times = command.times;
        if (!times.started || !times.ended || *times.ended < *times.started)
            return std::nullopt;
        span = {std::min(span.first, *times.started), std::max(span.last, *times.ended)};
    }
    return span.last > span.first ? std::optional(span) : std::nullopt;
}

double hostLength(const Trial& trial) {
    return static_cast<double>(trial.hostTime().count());
}

// Two honest clocks differ by a little in rate, and by a tick.
double longestPossible(const Trial& trial) {
    return 1.02 * hostLength(trial) + 5000;
}

// What submitting and waking up may take. A simulator's shortest command is mostly work, hence the bound.
double slack(Nanoseconds roundTrip) {
    return static_cast<double>(std::min<Nanoseconds>(4 * roundTrip + 200us, 2ms).count());
}

bool precedes(const std::optional<std::uint64_t>& earlier, std::uint64_t later, const Trial& trial) {
    return earlier && *earlier <= later && static_cast<double>(later - *earlier) <= longestPossible(trial);
}

// The largest step that all timestamps are a multiple of.
std::uint64_t tickOf(std::span<const Trial> trials) {
    std::optional<std::uint64_t> origin;
    std::uint64_t tick = 0;
    for (const Trial& trial : trials) {
        for (const CommandRecord& command : trial.commands) {
            for (const auto& time : {command.times.started, command.times.ended}) {
                origin = origin ? origin : time;
                if (time)
                    tick = std::gcd(tick, std::max(*time, *origin) - std::min(*time, *origin));
            }
        }
    }
    return tick;
}

// Noise only ever adds to the host's time, so the trial that agrees best tells the timer's rate.
bool runsSlow(std::span<const Trial> trials, Nanoseconds roundTrip) {
    return std::none_of(trials.begin(), trials.end(), [&](const Trial& trial) {
        const auto span = spanOf(trial);
        if (!span || !deviceTime(trial, roundTrip))
            return false;
        const auto covered = static_cast<double>(span->last - firstTimestamp(trial));
        return hostLength(trial) - covered <= 0.05 * hostLength(trial) + slack(roundTrip);
    });
}

// Within one short trial, waking up hides a timer that is a tenth slow. Between trials it cannot: at least
// the host's time from the end of the first to the start of the last has passed on the device too. A clock
// that only halts when idle also loses time there, but then some trial shows a higher rate, which clears it.
std::optional<double> slowRateAcross(std::span<const Trial> trials) {
    const auto first = spanOf(trials.front());
    const auto last = spanOf(trials.back());
    const Nanoseconds between = trials.back().start - trials.front().end;
    if (!first || !last || last->first <= first->last || between < 10ms)
        return std::nullopt;
    const double rate = static_cast<double>(last->first - first->last) / static_cast<double>(between.count());
    const bool cleared = std::any_of(trials.begin(), trials.end(), [&](const Trial& trial) {
        const auto span = spanOf(trial);
        return span && span->length() > 1.01 * rate * hostLength(trial);
    });
    return rate < 0.97 && !cleared ? std::optional(rate) : std::nullopt;
}

// From the first trial's start to a later one's end, one late waking hardly counts.
bool keepsPace(std::span<const Trial> trials) {
    const Trial& first = trials.front();
    if (!spanOf(first))
        return false;
    const std::uint64_t origin = firstTimestamp(first);
    return std::any_of(trials.begin() + 1, trials.end(), [&](const Trial& trial) {
        const auto span = spanOf(trial);
        const auto onHost = static_cast<double>(Nanoseconds(trial.end - first.start).count());
        return span && span->last > origin && static_cast<double>(span->last - origin) >= 0.95 * onHost;
    });
}

} // namespace

bool longEnoughToJudge(const Trial& trial, Nanoseconds roundTrip) {
    return hostLength(trial) > std::min(3 * slack(roundTrip), 3e6);
}

std::optional<Nanoseconds> deviceTime(const Trial& trial, Nanoseconds roundTrip) {
    const auto span = spanOf(trial);
    if (!span || span->length() > longestPossible(trial))
        return std::nullopt;
    if (2 * span->length() < hostLength(trial) && hostLength(trial) - span->length() > slack(roundTrip))
        return std::nullopt;
    return Nanoseconds(span->last - span->first);
}

std::optional<TimerFault> timerFault(std::span<const Trial> trials, Nanoseconds roundTrip) {
    std::vector<double> hostTimes;
    std::vector<double> ratios;
    std::size_t usable = 0;
    std::size_t tooLong = 0;
    for (const Trial& trial : trials) {
        hostTimes.push_back(hostLength(trial));
        if (const auto span = spanOf(trial)) {
            ratios.push_back(span->length() / hostLength(trial));
            tooLong += span->length() > longestPossible(trial) ? 1 : 0;
        }
        usable += deviceTime(trial, roundTrip) ? 1 : 0;
    }
    const auto tick = static_cast<double>(tickOf(trials));
    if (trials.size() >= 3 && tick > 5000 && tick > 0.02 * median(hostTimes))
        return TimerFault{
            "timer-coarse",
            fmt::format("The profiling timer moves in steps of {:.3g} ms, too coarse for short launches.",
                        tick / 1e6)};
    // No unit of time is a million times off. Early rusticl answers 0, 1, 2 and 3 for every command.
    if (2 * ratios.size() < trials.size() || median(ratios) < 2e-6)
        return TimerFault{"timer-absent",
                          "The profiling timestamps are missing, constant, or run backwards."};
    if (2 * tooLong >= ratios.size())
        return TimerFault{"timer-scale",
                          fmt::format("Profiled times are {:.3g} times as long as the host's clock allows.",
                                      median(ratios))};
    const std::optional<double> slowRate = slowRateAcross(trials);
    if (usable == 0 || slowRate || runsSlow(trials, roundTrip))
        return TimerFault{"timer-scale",
                          fmt::format("Profiled times are {:.3g} times too short by the host's clock.",
                                      1 / slowRate.value_or(median(ratios))),
                          !slowRate && keepsPace(trials)};
    return std::nullopt;
}

std::optional<Uncovered> uncoveredTime(const Trial& trial) {
    const auto span = spanOf(trial);
    if (!span || span->length() > longestPossible(trial))
        return std::nullopt;
    Nanoseconds busy{};
    for (const CommandRecord& command : trial.commands)
        busy += Nanoseconds(*command.times.ended - *command.times.started);
    return Uncovered{Nanoseconds(span->last - span->first) - busy, trial.hostTime() - busy};
}

bool eventsCoverWork(const Trial& trial, const Uncovered& usual) {
    const auto uncovered = uncoveredTime(trial);
    if (!uncovered)
        return false;
    const Nanoseconds busy = trial.hostTime() - uncovered->inAll;
    // A host that wakes late does not widen the gaps. Its own clock only has to catch events that are made up
    // so that they leave none.
    return uncovered->between <= busy / 2 + 2 * usual.between + 20us &&
           uncovered->inAll <= 50 * busy + 2 * usual.inAll;
}

std::uint64_t firstTimestamp(const Trial& trial) {
    std::uint64_t first = UINT64_MAX;
    for (const CommandRecord& command : trial.commands) {
        const cl::Timestamps& times = command.times;
        first = std::min(first, *times.started);
        for (const auto& time : {times.queued, times.submitted}) {
            if (precedes(time, *times.started, trial))
                first = std::min(first, *time);
        }
    }
    return first;
}

bool appendEvents(std::vector<Event>& events, const Trial& trial, std::uint32_t sample,
                  std::uint64_t origin) {
    const auto since = [&](std::uint64_t time) {
        return Nanoseconds(static_cast<std::int64_t>(time - origin));
    };
    const std::size_t base = events.size();
    bool disordered = false;
    for (const CommandRecord& command : trial.commands) {
        const cl::Timestamps& times = command.times;
        Event event{.sample = sample,
                    .queue = static_cast<std::uint32_t>(command.queue),
                    .kind = command.kind,
                    .started = since(*times.started),
                    .ended = since(*times.ended)};
        if (command.after)
            event.after = static_cast<std::uint32_t>(base + *command.after);
        if (precedes(times.queued, *times.started, trial))
            event.queued = since(*times.queued);
        if (precedes(times.submitted, *times.started, trial) &&
            (!event.queued || *times.queued <= *times.submitted))
            event.submitted = since(*times.submitted);
        disordered = disordered || !event.queued || !event.submitted;
        events.push_back(event);
    }
    return disordered;
}

} // namespace clgauge
