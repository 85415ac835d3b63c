#include "worker/measure/sweep.h"

#include "rules/trust.h"
#include "worker/measure/figures.h"
#include "worker/measure/group_retry.h"
#include "worker/measure/point_runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

using namespace std::chrono_literals;

// Short launches are the noisier, so they get more rounds, until each size has had about this long.
constexpr std::size_t fewestRounds = 15;
constexpr std::size_t mostRoundsOfSweep = 63;
constexpr auto timeForEachSize = 150ms;
// For sizes far behind the best, whose exact figure matters little and costs most.
constexpr std::size_t roundsForAll = 6;
constexpr auto longestLaunch = 60ms;

class Sweep {
public:
    Sweep(Bench& bench, const SweepRequest& request)
        : bench_(bench), request_(request), limits_(request.calibrated.limits) {}

    LocalSize run() {
        std::vector<LocalSize> sizes = sweepSizes(limits_);
        sizes.emplace_back();
        // Largest first: each small size is then known to be slow before a smaller one is launched.
        std::reverse(sizes.begin(), sizes.end());
        std::vector<LocalSize> risky;
        for (const LocalSize& size : sizes) {
            if (const std::string rule = brokenRule(size, limits_); !rule.empty())
                skip(size, {Status::Skipped, rule});
            else if (beyondKernelLimit(size, limits_))
                risky.insert(risky.begin(), size);
            else
                admit(size);
        }
        sampleInTurns(bench_, arms_, [&](double progress) { request_.announce({}, 0.2 + 0.6 * progress); });
        LocalSize best = sendResults();
        // Last, and one by one, so that a driver that dies of one costs nothing else.
        for (std::size_t index = 0; index < risky.size(); ++index) {
            request_.announce(risky[index],
                              0.8 + 0.2 * static_cast<double>(index) / static_cast<double>(risky.size()));
            tryRisky(risky[index]);
        }
        return best;
    }

private:
    Result blankFor(const LocalSize& size) const {
        Result result = request_.blank;
        result.localSize = size;
        result.headline = false;
        return result;
    }

    Setup setupFor(const LocalSize& size) const {
        return {request_.calibrated.workload.get(), &request_.queues, size};
    }

    void skip(const LocalSize& size, const Failure& failure) const {
        bench_.send(protocol::Measured{failed(blankFor(size), failure)});
    }

    // The first launch is not kept, since a CPU driver compiles during it.
    void admit(const LocalSize& size) {
        if (tooSlow_ && !size.empty() && itemsIn(size) < *tooSlow_) {
            skip(size, {Status::Skipped, std::string(watchdogWarning)});
            return;
        }
        Arm arm{setupFor(size)};
        sampleRound(bench_, {&arm, 1});
        if (!arm.failure && arm.trials.back().hostTime() > longestLaunch && !size.empty() &&
            !bench_.device().isCpu())
            tooSlow_ = itemsIn(size);
        arm.trials.clear();
        arm.blank = blankFor(size);
        early_.take(bench_, arm);
        arms_.push_back(std::move(arm));
    }

    Result resultOf(const Arm& arm, Result result) const {
        try {
            if (arm.failure)
                std::rethrow_exception(arm.failure);
            summarise(bench_, arm, request_.timer, result);
            return result;
        } catch (const std::runtime_error& error) {
            const auto* refusal = dynamic_cast<const cl::GroupRefused*>(&error);
            if (refusal && arm.setup.local != request_.calibrated.local)
                return failed(std::move(result),
                              {Status::Skipped, refusalReason(bench_, arm.setup.local, *refusal)});
            const std::string subject =
                fmt::format("{} at local size {}", request_.benchmark.id, toString(arm.setup.local));
            return failed(std::move(result), reportCurrentFailure(bench_, subject));
        }
    }

    LocalSize sendResults() {
        std::stable_sort(arms_.begin(), arms_.end(), [](const Arm& a, const Arm& b) {
            return itemsIn(a.setup.local) < itemsIn(b.setup.local);
        });
        std::vector<Result> results;
        std::size_t best = 0;
        for (const Arm& arm : arms_) {
            results.push_back(resultOf(arm, blankFor(arm.setup.local)));
            if (isPreferred(request_.benchmark, results.back(), results[best]))
                best = results.size() - 1;
        }
        if (results.empty())
            throw Unsupported("The kernel can be launched at no local size.");
        results[best].headline = true;
        for (const Result& result : results)
            bench_.send(protocol::Measured{result});
        return results[best].localSize;
    }

    void tryRisky(const LocalSize& size) const {
        Result result = blankFor(size);
        result.marks.push_back(Mark::BeyondKernelLimit);
        Arm arm{.setup = setupFor(size), .blank = result};
        try {
            tryBeyondKernelLimit(bench_, arm.setup, limits_);
        } catch (const Unsupported&) {
            bench_.send(protocol::Measured{failed(std::move(result), currentFailure(bench_))});
            return;
        }
        sampleUntilTight(bench_, {&arm, 1}, {.fewest = roundsForAll, .timer = request_.timer});
        bench_.send(protocol::Measured{resultOf(arm, std::move(result))});
    }

    Bench& bench_;
    const SweepRequest& request_;
    const LaunchLimits& limits_;
    std::vector<Arm> arms_;
    EarlySamples early_;
    std::optional<std::size_t> tooSlow_;
};

} // namespace

void sampleInTurns(Bench& bench, std::span<Arm> arms, const std::function<void(double)>& progress,
                   Nanoseconds patience) {
    constexpr std::size_t fewestForMedian = 3;
    const auto latestTime = [&](const Arm& arm) {
        return arm.failure ? HUGE_VAL : trialTime(bench, arm.trials.back());
    };
    const auto start = Clock::now();
    std::span<Arm> running = arms;
    std::size_t rounds = fewestRounds;
    for (std::size_t round = 0;
         round < rounds && (round < fewestForMedian || Clock::now() - start < patience); ++round) {
        progress(round < roundsForAll ? 0 : static_cast<double>(round) / static_cast<double>(rounds));
        sampleRound(bench, running, round * 7);
        if (round + 1 == roundsForAll) {
            double best = HUGE_VAL;
            for (const Arm& arm : arms)
                best = std::min(best, latestTime(arm));
            const auto slow = std::stable_partition(arms.begin(), arms.end(), [&](const Arm& arm) {
                return arm.setup.local.empty() || latestTime(arm) < 2 * best;
            });
            running = {arms.begin(), slow};
            const double affordable =
                std::chrono::duration<double, std::nano>(timeForEachSize).count() / best;
            rounds =
                static_cast<std::size_t>(std::clamp<double>(affordable, fewestRounds, mostRoundsOfSweep));
        }
    }
}

LocalSize sweepLocalSizes(Bench& bench, const SweepRequest& request) {
    return Sweep(bench, request).run();
}

void tryBeyondKernelLimit(Bench& bench, const Setup& setup, const LaunchLimits& limits) {
    // Drivers disagree on which error this is, so any counts as the refusal.
    try {
        runTrial(bench, setup);
    } catch (const std::runtime_error&) {
        if (cl::driverLost)
            throw;
        throw Unsupported(fmt::format("{} When it was tried: {}", kernelLimitMessage(setup.local, limits),
                                      currentFailure(bench).reason));
    }
}

} // namespace clgauge
