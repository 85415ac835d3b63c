#include "supervisor/jobs/later_rounds.h"

#include "rules/cpu_share.h"
#include "rules/rounds.h"
#include "rules/statistics.h"
#include "rules/trust.h"
#include "supervisor/jobs/case_ending.h"
#include "supervisor/workers/fault_findings.h"
#include "text/lists.h"

#include <algorithm>
#include <cmath>
#include <thread>
#include <utility>

namespace clgauge {
namespace {

constexpr std::size_t mostRoundsAsked = 400;

/// What one more round would take off the square of a figure's doubt, for each second that it costs.
double worthOfRound(const Result& result, std::chrono::duration<double> cost) {
    const auto scatter = scatterBetweenRounds(result.samples);
    const double doubt = scatter ? std::log(scatter->around(1).high) : 1;
    return doubt * doubt / static_cast<double>(roundCount(result) + 1) / std::max(cost.count(), 1e-3);
}

// A round of other work, or by another clock, is no repeat.
bool repeatsFigure(const Result& round, const Result& first) {
    return round.value && first.value && round.parameters == first.parameters &&
           round.localSize == first.localSize && round.work == first.work && round.timer == first.timer;
}

} // namespace

LaterRounds::LaterRounds(Run& run, const Device& device, Tell tell)
    : run_(run), device_(device), tell_(std::move(tell)) {}

void LaterRounds::note(Case job, const protocol::Recipe& recipe) {
    const Result& headline = run_.results.back();
    if (!headline.value || headline.samples.empty())
        return;
    job.headlineOnly = true;
    const Clock::time_point origin = Clock::now() - headline.samples.back().hostEnd;
    figures_.push_back({std::move(job), recipe, run_.results.size() - 1, origin, origin});
}

void LaterRounds::complete(DeviceWorker& worker) {
    // A sweep has had its rounds, and more for its best size alone would set that apart from the others.
    const auto open = [](const Figure& figure) {
        return figure.job.localSize.choice != LocalSizeChoice::Sweep;
    };
    const auto lacksRounds = [&](const Figure& figure) {
        // A round that another clock had to time does not count.
        return open(figure) && roundCount(run_.results[figure.place]) < fewestRoundsForScatter &&
               figure.attempts < 2 * fewestRoundsForScatter;
    };
    while (pass(worker, lacksRounds)) {
    }
    // A processor is shared with its whole machine, so nearly all its figures scatter.
    const Clock::duration soFar = Clock::now() - started_;
    const Clock::time_point end =
        Clock::now() +
        (isCpuDevice(device_) ? soFar / 3 : std::min<Clock::duration>(soFar / 16, std::chrono::seconds(2)));
    const auto couldUseMore = [&](const Figure& figure) {
        return open(figure) && !figure.closed &&
               (isCpuDevice(device_) || figure.attempts < mostRoundsUnasked) &&
               scatters(run_.results[figure.place]) &&
               std::max(Clock::now(), figure.lastStart + roundSpacing) + figure.lastCost < end;
    };
    // A baseline cannot gain rounds later, and its noisiest figure decides whether a gate can judge. That one
    // is often a launch, whose rounds are cheap.
    const auto worth = [&](const Figure* figure) {
        return std::pair(figure->lastStart + roundSpacing <= Clock::now(),
                         worthOfRound(run_.results[figure->place], figure->lastCost));
    };
    for (auto wanting = allWhere(figures_, couldUseMore); !ended_ && !wanting.empty();
         wanting = allWhere(figures_, couldUseMore)) {
        const Figure* next = std::ranges::max(wanting, {}, worth);
        pass(worker, [&](const Figure& figure) { return &figure == next; });
    }
}

void LaterRounds::remeasure(DeviceWorker& worker, const Remeasuring& remeasuring) {
    if (!remeasuring.inDoubt)
        return;
    const Clock::time_point end = Clock::now() + remeasuring.budget;
    do {
        // A new process's threads take longer than a round to spread over a processor's cores.
        if (!isCpuDevice(device_))
            worker.dismiss();
    } while (pass(worker, [&](const Figure& figure) {
        const Result& result = run_.results[figure.place];
        return Clock::now() < end && figure.attempts < mostRoundsAsked && result.headline &&
               remeasuring.inDoubt(run_, device_, result);
    }));
}

bool LaterRounds::pass(DeviceWorker& worker, const std::function<bool(const Figure&)>& wants) {
    bool any = false;
    for (Figure& figure : figures_) {
        if (ended_ || figure.closed || !wants(figure))
            continue;
        any = true;
        const auto usual = static_cast<double>(fewestRoundsForScatter * figures_.size());
        tell_(figure.job.benchmark, std::min(static_cast<double>(sampled_++) / usual, 0.99));
        std::this_thread::sleep_until(figure.lastStart + roundSpacing);
        sample(worker, figure);
    }
    return any;
}

void LaterRounds::sample(DeviceWorker& worker, Figure& figure) {
    ++figure.attempts;
    figure.lastStart = Clock::now();
    std::vector<Result> results;
    Clock::time_point sampledUntil;
    const Outcome outcome = worker.ask(
        protocol::RunCase{worker.target(), figure.job, figure.recipe}, [&](protocol::Message&& message) {
            if (auto* measured = std::get_if<protocol::Measured>(&message)) {
                sampledUntil = results.empty() ? Clock::now() : sampledUntil;
                results.push_back(std::move(measured->result));
                // A processor's first round may be the disturbed one, so later ones warm up to the best so
                // far.
                if (measured->recipe && isCpuDevice(device_))
                    figure.recipe.batch = std::min(figure.recipe.batch, measured->recipe->batch);
            }
        });
    figure.lastCost = Clock::now() - figure.lastStart;

    // After a stop, the rounds so far are still a figure. A hang would cost a deadline in every other round.
    ended_ = outcome.kind == Outcome::Kind::Stopped || outcome.kind == Outcome::Kind::Lost ||
             outcome.kind == Outcome::Kind::Hung;
    if (outcome.faulted()) {
        fail(figure, endedBy({}, outcome));
        addFinding(run_, device_,
                   faultFinding(outcome, "running " + figure.job.benchmark,
                                "clgauge recorded that case and went on in a new worker."));
    } else if (!results.empty() && wentWrong(results.front().status)) {
        fail(figure, results.front());
    } else if (results.empty() || results.front().samples.empty()) {
        figure.closed = true;
    } else if (repeatsFigure(results.front(), run_.results[figure.place])) {
        const Nanoseconds start = sampledUntil - results.front().samples.back().hostEnd - figure.origin;
        for (Result& result : results)
            add(figure, std::move(result), start);
    }
    electHeadline(figure);
}

void LaterRounds::add(Figure& figure, Result round, Nanoseconds start) {
    const auto whole = std::find_if(run_.results.begin() + static_cast<std::ptrdiff_t>(figure.place),
                                    run_.results.end(), [&](const Result& result) {
                                        return result.benchmark == figure.job.benchmark &&
                                               result.queue == figure.job.queue &&
                                               repeatsFigure(round, result);
                                    });
    if (whole == run_.results.end())
        return;
    std::vector<Result>& parts = figure.parts[static_cast<std::size_t>(whole - run_.results.begin())];
    if (parts.empty())
        parts.push_back(*whole);
    start = std::max(start, parts.back().samples.back().hostEnd);
    for (Sample& sample : round.samples) {
        sample.hostStart += start;
        sample.hostEnd += start;
    }
    // All else about it is as the first round found it.
    Result& part = parts.emplace_back(*whole);
    part.value = round.value;
    part.samples = std::move(round.samples);
    part.rejectedSamples = round.rejectedSamples;
    part.events = std::move(round.events);
    part.conditions = std::move(round.conditions);
    std::erase(part.marks, Mark::Busy);
    if (hasMark(round, Mark::Busy))
        part.marks.push_back(Mark::Busy);
    const bool headline = whole->headline;
    *whole = joinRounds(parts);
    whole->headline = headline;
}

// As when a first round ends early: what was sampled stays beside the failure, unless the output was wrong.
void LaterRounds::fail(Figure& figure, const Result& failure) {
    figure.closed = true;
    Result sampled = run_.results[figure.place];
    run_.results[figure.place] = {.device = sampled.device,
                                  .benchmark = sampled.benchmark,
                                  .queue = sampled.queue,
                                  .localSize = sampled.localSize,
                                  .localSizeChoice = sampled.localSizeChoice,
                                  .parameters = sampled.parameters,
                                  .headline = sampled.headline,
                                  .status = failure.status,
                                  .reason = failure.reason,
                                  .unit = sampled.unit};
    if (failure.status == Status::Wrong)
        return;
    sampled.headline = false;
    sampled.marks.push_back(Mark::Partial);
    run_.results.push_back(std::move(sampled));
}

// Several local sizes can be asked of one benchmark and queue mode, and a round can change which is the best.
void LaterRounds::electHeadline(const Figure& figure) {
    const auto rivals = allWhere(figures_, [&](const Figure& other) {
        return other.job.benchmark == figure.job.benchmark && other.job.queue == figure.job.queue;
    });
    const auto results = mapped(rivals, [&](const Figure* rival) { return &run_.results[rival->place]; });
    const Result* best = &bestOf(run_, {results.begin(), results.end()});
    for (Result* result : results)
        result->headline = result == best;
}

} // namespace clgauge
