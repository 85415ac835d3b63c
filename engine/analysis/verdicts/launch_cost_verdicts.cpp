#include "analysis/verdicts/verdict_topics.h"
#include "rules/result_selection.h"
#include "rules/size_ranking.h"
#include "rules/statistics.h"
#include "text/figures.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

const Result* kindOf(const std::vector<Curve>& curves, std::string_view kind) {
    const auto curve = std::ranges::find(curves, kind, &Curve::kind);
    return curve == curves.end() ? nullptr : curve->points.front().result;
}

/// The samples of the two alternate, so their differences are free of drift where they pair up.
Estimate difference(const Result& on, const Result& off) {
    if (on.samples.size() == off.samples.size() && !on.samples.empty()) {
        std::vector<double> differences = valuesOf(on.samples);
        for (std::size_t index = 0; index < differences.size(); ++index)
            differences[index] -= off.samples[index].value;
        return estimate(differences);
    }
    const Interval with = on.interval.value_or(Interval{*on.value, *on.value});
    const Interval without = off.interval.value_or(Interval{*off.value, *off.value});
    return {*on.value - *off.value, {with.low - without.high, with.high - without.low}};
}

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
    const std::vector<Curve> curves = curvesOf(run, device, row);
    const Result* plain = kindOf(curves, "round trip");
    const Result* profiled = kindOf(curves, "profiled round trip");
    if (!plain || !profiled)
        return std::nullopt;

    const Estimate cost = difference(*profiled, *plain);
    const auto time = [&](double value) { return formatFigure(value, plain->unit); };
    return Verdict{.topic = Topic::Queues,
                   .sentence = fmt::format(
                       "Waiting for one launch takes {}{}, and {} on a queue with profiling.",
                       time(*plain->value), formatModeClause(row.queue),
                       cost.interval.low > 0 && *profiled->value > *plain->value ? time(*profiled->value)
                                                                                 : "not clearly longer"),
                   .evidence = {"Without profiling: " + formatMeasured(*plain),
                                "With profiling: " + formatMeasured(*profiled)}};
}

std::optional<Verdict> profilingVerdict(const Run& run, const Device& device, const RowKey& row) {
    const std::vector<Curve> curves = curvesOf(run, device, row);
    const Result* on = kindOf(curves, "on");
    const Result* off = kindOf(curves, "off");
    if (!on || !off || *off->value == 0)
        return std::nullopt;

    const Estimate cost = difference(*on, *off);
    const auto time = [&](double value) { return formatFigure(value, on->unit); };
    Verdict verdict{.topic = Topic::Queues};
    // Most pairs can point one way, and the two figures in the table the other.
    const double apart = *on->value - *off->value;
    if (cost.interval.low > 0 && apart > 0)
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
