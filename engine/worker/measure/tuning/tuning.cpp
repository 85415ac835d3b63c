#include "worker/measure/tuning/tuning.h"

#include "wording/skip_wording.h"
#include "worker/measure/bench/failure.h"
#include "worker/measure/sampling/sampling.h"
#include "worker/measure/trials/lanes.h"
#include "worker/measure/tuning/proportion.h"
#include "worker/measure/tuning/widening.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace clgauge {
namespace {

// Noise only ever slows a trial, so of a few the best says most.
double bestTime(const Bench& bench, const Arm& arm) {
    double best = std::numeric_limits<double>::infinity();
    for (const Trial& trial : arm.trials)
        best = std::min(best, trialTime(bench, trial));
    return arm.failure ? std::numeric_limits<double>::infinity() : best;
}

// What a variant threw, or nothing. Errors that say nothing of the variant itself are thrown on.
std::exception_ptr failureOf(Bench& bench, const Variant& variant, const std::function<void()>& action) {
    const auto excused = [&]() -> std::exception_ptr {
        if (!variant.isAttempt())
            return std::current_exception();
        return std::make_exception_ptr(
            Unsupported(fmt::format("{} {}", attemptFailed, currentFailure(bench).reason)));
    };
    try {
        action();
        return nullptr;
    } catch (const Unsupported&) {
        return std::current_exception();
    } catch (const WrongOutput&) {
        return excused();
    } catch (const cl::BuildError& error) {
        if (error.code() == CL_COMPILER_NOT_AVAILABLE)
            throw;
        return excused();
    } catch (const cl::Error& error) {
        if (!variant.isAttempt() || error.code() == CL_MEM_OBJECT_ALLOCATION_FAILURE)
            throw;
        bench.spoil();
        std::rethrow_exception(excused());
    }
}

} // namespace

double speedOf(Bench& bench, const Calibrated& calibrated, const Queues& queues) {
    Arm arm{{calibrated.workload.get(), &queues, calibrated.local}};
    while (arm.trials.size() < 3)
        arm.trials.push_back(runTrial(bench, arm.setup));
    return calibrated.workload->work().amount() / bestTime(bench, arm);
}

Calibrated fastestVariant(Bench& bench, const Point& point, const CalibrationRequest& request,
                          const VariantFailed& failed) {
    Calibrated best;
    double bestSpeed = 0;
    std::vector<std::pair<const Variant*, std::exception_ptr>> failures;
    for (const Variant& variant : point.variants) {
        const std::exception_ptr failure = failureOf(bench, variant, [&] {
            // Two variants at full size would not fit the memory that a run may use.
            best.workload.reset();
            Calibrated calibrated = calibrate(bench, variant, request);
            if (variant.spread)
                widen(bench, calibrated, *request.queues);
            if (variant.halved)
                expectTimeToFollowWork(bench, calibrated, *request.queues);
            const double speed = point.variants.size() > 1 ? speedOf(bench, calibrated, *request.queues) : 1;
            if (speed > bestSpeed) {
                bestSpeed = speed;
                best = std::move(calibrated);
            }
        });
        if (failure)
            failures.emplace_back(&variant, failure);
    }
    if (!best.variant)
        std::rethrow_exception(failures.at(0).second);
    for (const auto& [variant, failure] : failures) {
        try {
            std::rethrow_exception(failure);
        } catch (const std::runtime_error&) {
            failed(*variant);
        }
    }
    if (!best.workload) {
        best.workload = makeLanes(bench, *best.variant, best.scale);
        runTrial(bench, {best.workload.get(), request.queues, best.local});
    }
    return best;
}

LocalSize fastestLocalSize(Bench& bench, const Calibrated& calibrated, const Queues& queues) {
    std::vector<Arm> arms;
    for (const LocalSize& size : tuningSizes(calibrated.limits, bench.device().isCpu()))
        arms.push_back({{calibrated.workload.get(), &queues, size}});
    // A CPU driver compiles during a size's first launch, so that one cannot rule it out.
    const std::size_t firstCut = bench.device().isCpu() ? 3 : 1;
    for (std::size_t round = 1; round <= firstCut + 2 && arms.size() > 1; ++round) {
        sampleRound(bench, arms);
        for (const Arm& arm : arms) {
            try {
                if (arm.failure)
                    std::rethrow_exception(arm.failure);
            } catch (const cl::Error&) {
                // A size that the driver refuses is just no candidate. A wrong output is thrown on.
            }
        }
        std::stable_sort(arms.begin(), arms.end(),
                         [&](const Arm& a, const Arm& b) { return bestTime(bench, a) < bestTime(bench, b); });
        if (round >= firstCut) {
            const double cut = 1.04 * bestTime(bench, arms.front());
            std::erase_if(arms, [&](const Arm& arm) { return bestTime(bench, arm) > cut; });
            arms.resize(std::min<std::size_t>(arms.size(), 4));
        }
    }
    return arms.front().failure ? calibrated.local : arms.front().setup.local;
}

} // namespace clgauge
