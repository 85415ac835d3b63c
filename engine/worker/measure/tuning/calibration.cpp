#include "worker/measure/tuning/calibration.h"

#include "worker/measure/bench/failure.h"
#include "worker/measure/bench/group_retry.h"
#include "worker/measure/trials/lanes.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

namespace clgauge {
namespace {

using namespace std::chrono_literals;

// A device that is not yet full hides how long the next step will take.
constexpr double largestGrowth = 16;

LocalSize startingSize(const Bench& bench, const LaunchLimits& limits,
                       const std::optional<LocalSize>& wanted) {
    if (wanted && brokenRule(*wanted, limits).empty() && !beyondKernelLimit(*wanted, limits))
        return *wanted;
    LocalSize size = tuningSizes(limits, bench.device().isCpu()).front();
    if (const std::string rule = brokenRule(size, limits); !rule.empty())
        throw Unsupported(rule);
    return size;
}

// The first launch may compile or allocate, and any one may be held up, so a long time is believed only
// when it repeats.
Nanoseconds shortestTime(const std::function<Trial()>& run, Nanoseconds target) {
    Nanoseconds shortest = Nanoseconds::max();
    for (int attempt = 0; attempt < 3 && shortest >= target; ++attempt)
        shortest = std::min(shortest, run().hostTime());
    return shortest;
}

} // namespace

Nanoseconds targetTime(const Bench& bench) {
    return std::clamp<Nanoseconds>(200 * bench.experience.roundTrip.value_or(0ns), 3ms, 12ms);
}

Calibrated calibrate(Bench& bench, const Variant& variant, const CalibrationRequest& request) {
    if (variant.largest < variant.smallest)
        throw Unsupported("It needs more than a quarter of the device's memory.");
    Calibrated result{.variant = &variant,
                      .scale = std::clamp(request.from, variant.smallest, variant.largest)};
    const auto remake = [&] {
        result.workload.reset();
        result.workload = makeLanes(bench, variant, result.scale);
    };
    remake();
    result.limits = launchLimitsOf(bench, *result.workload);
    result.local = startingSize(bench, result.limits, request.local);
    const auto run = [&] {
        Trial trial;
        result.local = launchShrinking(bench, result.limits, result.local, [&](const LocalSize& local) {
            trial = runTrial(bench, {result.workload.get(), request.queues, local});
        });
        return trial;
    };
    while (true) {
        if (variant.smallest == variant.largest) {
            run();
            return result;
        }
        const auto target = std::chrono::duration_cast<Nanoseconds>(targetTime(bench) * request.stretch);
        Nanoseconds time = shortestTime(run, target);
        if (time > longestBatch && result.scale > variant.smallest) {
            for (; time > longestBatch && result.scale > variant.smallest; time /= 2)
                result.scale /= 2;
            remake();
            run();
            return result;
        }
        const bool tooSmall = result.scale < variant.wanted && 2 * time < longestBatch;
        if ((time >= target && !tooSmall) || 2 * result.scale > variant.largest)
            return result;
        const double growth =
            std::clamp(std::ceil(target / std::chrono::duration<double>(time)), 2.0, largestGrowth);
        result.scale *= std::min(std::bit_ceil(static_cast<std::size_t>(growth)),
                                 std::bit_floor(variant.largest / result.scale));
        remake();
    }
}

} // namespace clgauge
