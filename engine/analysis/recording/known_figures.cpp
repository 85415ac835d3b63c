#include "analysis/recording/known_figures.h"

#include "analysis/results/queue_gain.h"
#include "rules/result_selection.h"

#include <algorithm>

namespace clgauge {
namespace {

bool isUndisturbedFigure(const Result* result) {
    return result != nullptr && result->value.value_or(0) > 0 && !hasMark(*result, Mark::Busy) &&
           !hasMark(*result, Mark::Partial);
}

const Result* undisturbedHeadline(const Run& run, const Device& device, Role role) {
    const Benchmark* benchmark = findBenchmark(run, role);
    const Result* result =
        benchmark ? headlineOf(run, device, {benchmark->id, QueueMode::inOrder()}) : nullptr;
    return isUndisturbedFigure(result) ? result : nullptr;
}

std::optional<BestMode> bestModeFor(const Run& run, const Device& device, Role role) {
    const Result* inOrder = undisturbedHeadline(run, device, role);
    if (inOrder == nullptr)
        return std::nullopt;
    std::optional<BestMode> best;
    bool unclear = false;
    for (const QueueGain& mode : queueGains(run, device, inOrder->benchmark)) {
        if (mode.result == inOrder || !mode.gain || !isUndisturbedFigure(mode.result))
            continue;
        best = best.value_or(BestMode{});
        unclear = unclear || mode.effect == Effect::Unclear;
        // The modes come simplest first, and a later one has to earn its trouble.
        constexpr double worthwhile = 1.05;
        if (mode.effect == Effect::Faster && mode.gain->median >= worthwhile * best->gain)
            best = BestMode{mode.result->queue, mode.gain->median};
    }
    return best && best->gain == 1 && unclear ? std::nullopt : best;
}

std::map<double, double> pinnedRatesOf(const Run& run, const Device& device) {
    std::map<double, double> rates;
    for (const Benchmark& benchmark : run.benchmarks) {
        if (benchmark.traits.group != BenchmarkGroup::Transfer || benchmark.traits.role != Role::None)
            continue;
        for (const Curve& curve : curvesOf(run, device, {benchmark.id, QueueMode::inOrder()})) {
            for (const CurvePoint& point : curve.points) {
                if (curve.kind != "pinned" || !isUndisturbedFigure(point.result))
                    continue;
                double& rate = rates.try_emplace(point.x, *point.result->value).first->second;
                rate = std::min(rate, *point.result->value);
            }
        }
    }
    return rates;
}

} // namespace

void KnownFigures::addMissing(const Run& run, const Device& device) {
    if (const Result* result = undisturbedHeadline(run, device, Role::Batching); result && !batched) {
        // Both ends of one curve, which are measured alike.
        const std::vector<Curve> curves = curvesOf(run, device, {result->benchmark, QueueMode::inOrder()});
        const std::vector<CurvePoint> points =
            curves.empty() ? std::vector<CurvePoint>() : curves.front().points;
        if (points.size() > 1 && points.front().x == 1 && isUndisturbedFigure(points.front().result) &&
            isUndisturbedFigure(points.back().result)) {
            roundTrip = points.front().result->value;
            batched = BatchedLaunches{static_cast<std::size_t>(points.back().x),
                                      points.back().result->value.value_or(0)};
        }
    }
    if (const Result* result = undisturbedHeadline(run, device, Role::RoundTrip); result && !roundTrip)
        roundTrip = result->value;
    if (!overlap)
        overlap = bestModeFor(run, device, Role::Overlap);
    if (!pipeline)
        pipeline = bestModeFor(run, device, Role::Pipeline);
    pinned.merge(pinnedRatesOf(run, device));
}

} // namespace clgauge
