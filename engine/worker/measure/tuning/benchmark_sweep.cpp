#include "worker/measure/tuning/benchmark_sweep.h"

#include "rules/trust.h"
#include "worker/measure/bench/failure.h"
#include "worker/measure/bench/group_retry.h"
#include "worker/measure/sampling/figures.h"
#include "worker/measure/tuning/sweep.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

class BenchmarkSweep {
public:
    BenchmarkSweep(Bench& bench, const SweepRequest& request)
        : bench_(bench), request_(request), limits_(request.calibrated.limits), sweep_(bench) {}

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
            else if (sweep_.risksWatchdog(size))
                skip(size, {Status::Skipped, std::string(WatchdogGuard::reason)});
            else
                admit(size);
        }
        sweep_.sample(request_.workload,
                      [&](double progress) { request_.announce({}, 0.2 + 0.6 * progress); });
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

    Setup setupFor(const LocalSize& size) const { return {&request_.workload, &request_.queues, size}; }

    void skip(const LocalSize& size, const Failure& failure) const {
        bench_.send(protocol::Measured{failed(blankFor(size), failure)});
    }

    void admit(const LocalSize& size) {
        Arm arm{setupFor(size)};
        sampleRound(bench_, {&arm, 1});
        arm.blank = blankFor(size);
        sweep_.admit(std::move(arm));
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
        std::vector<Result> results;
        std::size_t best = 0;
        for (const Arm& arm : sweep_.arms()) {
            results.push_back(resultOf(arm, blankFor(arm.setup.local)));
            if (isPreferred(request_.benchmark, results.back(), results[best]))
                best = results.size() - 1;
        }
        if (results.empty())
            throw Unsupported("The kernel can be launched at no local size.");
        results[best].headline = true;
        protocol::Recipe recipe = request_.recipe;
        recipe.localSize = results[best].localSize;
        recipe.timer = results[best].timer;
        if (results[best].value)
            recipe.batch = usualTime(bench_, sweep_.arms()[best]);
        for (const Result& result : results)
            bench_.send(protocol::Measured{result, result.headline ? std::optional(recipe) : std::nullopt});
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
        sampleUntilTight(bench_, {&arm, 1}, {.fewest = Sweep::turnsForAll, .timer = request_.timer});
        bench_.send(protocol::Measured{resultOf(arm, std::move(result))});
    }

    Bench& bench_;
    const SweepRequest& request_;
    const LaunchLimits& limits_;
    Sweep sweep_;
};

} // namespace

LocalSize sweepLocalSizes(Bench& bench, const SweepRequest& request) {
    return BenchmarkSweep(bench, request).run();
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
