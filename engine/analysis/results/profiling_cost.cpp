#include "analysis/results/profiling_cost.h"

#include <algorithm>
#include <vector>

namespace clgauge {
namespace {

const Result* figureOfKind(const std::vector<Curve>& curves, std::string_view kind) {
    const auto curve = std::ranges::find(curves, kind, &Curve::kind);
    return curve == curves.end() ? nullptr : curve->points.front().result;
}

/// The samples of the two alternate, so their differences are free of drift where they pair up.
Estimate addedBetween(const Result& on, const Result& off) {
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

} // namespace

std::optional<ProfilingCost> profilingCostOf(const Run& run, const Device& device, const RowKey& row) {
    const std::vector<Curve> curves = curvesOf(run, device, row);
    const bool roundTrip = traitsOf(run, row.benchmark).role == Role::RoundTrip;
    const Result* with = figureOfKind(curves, roundTrip ? "profiled round trip" : "on");
    const Result* without = figureOfKind(curves, roundTrip ? "round trip" : "off");
    if (!with || !without)
        return std::nullopt;
    return ProfilingCost{with, without, addedBetween(*with, *without)};
}

} // namespace clgauge
