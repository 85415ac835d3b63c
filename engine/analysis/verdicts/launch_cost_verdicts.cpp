#include "analysis/results/profiling_cost.h"
#include "analysis/verdicts/verdict_topics.h"
#include "rules/result_selection.h"
#include "rules/size_ranking.h"
#include "text/figures.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

std::string waitingAfter(double batch) {
    return batch == 1 ? "each launch" : fmt::format("{:.0f} launches", batch);
}

} // namespace

std::optional<Verdict> batchingVerdict(const Run& run, const Device& device, const RowKey& row) {
    const std::vector<Curve> curves = curvesOf(run, device, row);
    if (curves.empty() || curves.front().points.size() < 2)
        return std::nullopt;
    const std::vector<CurvePoint>& points = curves.front().points;
    const auto cost = [](const CurvePoint& point) { return *point.result->value; };
    const CurvePoint& first = points.front();
    const CurvePoint& cheapest = *std::ranges::min_element(points, {}, cost);
    // Longer batches delay results, so the shortest that comes close is the one to use.
    const CurvePoint& enough =
        *std::ranges::find_if(points, [&](auto& point) { return cost(point) <= 1.1 * cost(cheapest); });

    Verdict verdict{.topic = Topic::Queues};
    const std::string mode = formatModeClause(row.queue);
    if (&enough == &first || cost(enough) == 0 || !canBeToldApart(run, *first.result, *enough.result))
        verdict.sentence =
            fmt::format("Batching shows no clear gain{}: a launch costs {} when waiting after {}.", mode,
                        formatFigure(cost(first), first.result->unit), waitingAfter(first.x));
    else
        verdict.sentence = fmt::format(
            "Wait after {} or more{}: a launch then costs {} instead of {}, {}× as fast as waiting after {}.",
            waitingAfter(enough.x), mode, formatFigure(cost(enough), enough.result->unit),
            formatFigure(cost(first), first.result->unit), formatRatio(cost(first) / cost(enough)),
            waitingAfter(first.x));
    std::vector<const CurvePoint*> shown{&first, &enough, &cheapest};
    // The table's figure belongs among them.
    if (points.back().result->headline)
        shown.push_back(&points.back());
    shown.erase(std::unique(shown.begin(), shown.end()), shown.end());
    for (const CurvePoint* point : shown)
        verdict.evidence.push_back(fmt::format("Waiting after {}: {} a launch{}", waitingAfter(point->x),
                                               formatMeasured(*point->result),
                                               point == &cheapest ? ", the cheapest" : ""));
    return verdict;
}

std::optional<Verdict> roundTripVerdict(const Run& run, const Device& device, const RowKey& row) {
    const std::optional<ProfilingCost> cost = profilingCostOf(run, device, row);
    if (!cost)
        return std::nullopt;
    const Result* plain = cost->without;
    const Result* profiled = cost->with;
    const auto time = [&](double value) { return formatFigure(value, plain->unit); };
    return Verdict{.topic = Topic::Queues,
                   .sentence =
                       fmt::format("Waiting for one launch takes {}{}, and {} on a queue with profiling.",
                                   time(*plain->value), formatModeClause(row.queue),
                                   cost->clear() ? time(*profiled->value) : "not clearly longer"),
                   .evidence = {"Without profiling: " + formatMeasured(*plain),
                                "With profiling: " + formatMeasured(*profiled)}};
}

std::optional<Verdict> profilingVerdict(const Run& run, const Device& device, const RowKey& row) {
    const std::optional<ProfilingCost> found = profilingCostOf(run, device, row);
    if (!found || *found->without->value == 0)
        return std::nullopt;
    const auto& [on, off, cost] = *found;
    const auto time = [&](double value) { return formatFigure(value, found->with->unit); };
    Verdict verdict{.topic = Topic::Queues};
    const double apart = *on->value - *off->value;
    if (found->clear())
        verdict.sentence =
            fmt::format("Profiling costs {} a launch ({}), which adds {}.", time(cost.median),
                        formatInterval(cost.interval, on->unit), formatPercent(cost.median / *off->value));
    else if (cost.interval.high > 0 || apart > 0)
        verdict.sentence =
            fmt::format("Profiling has no cost that can be told from noise: at most {} a launch.",
                        time(std::max(cost.interval.high, apart)));
    else
        verdict.sentence = "Profiling costs nothing: launches were no slower with it than without.";
    verdict.evidence = {fmt::format("Profiling on: {} a launch", formatMeasured(*on)),
                        fmt::format("Profiling off: {} a launch", formatMeasured(*off))};
    return verdict;
}

} // namespace clgauge
