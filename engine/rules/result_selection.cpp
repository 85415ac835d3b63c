#include "rules/result_selection.h"

#include "rules/trust.h"
#include "text/lists.h"

#include <algorithm>

namespace clgauge {
namespace {

bool lowerIsBetter(const Run& run, const Result& result) {
    const Benchmark* benchmark = findBenchmark(run, result.benchmark);
    return benchmark && benchmark->lowerIsBetter;
}

double inverse(double value) {
    return value > 0 ? 1 / value : 0;
}

} // namespace

std::vector<const Device*> measuredDevices(const Run& run) {
    std::vector<const Device*> devices;
    for (const Device& device : run.devices) {
        if (std::ranges::any_of(run.results,
                                [&](const Result& result) { return result.device == device.id; }))
            devices.push_back(&device);
    }
    return devices;
}

std::size_t indexOf(const Run& run, const Device& device) {
    return static_cast<std::size_t>(&device - run.devices.data());
}

std::vector<RowKey> measuredRows(const Run& run) {
    std::vector<RowKey> rows;
    for (const Result& result : run.results)
        addOnce(rows, {result.benchmark, result.queue});
    return rows;
}

std::vector<const Result*> resultsOf(const Run& run, const Device& device, const RowKey& row) {
    return allWhere(run.results, [&](const Result& result) {
        return result.queue == row.queue && result.benchmark == row.benchmark && result.device == device.id;
    });
}

const Result* headlineOf(const Run& run, const Device& device, const RowKey& row) {
    for (const Result* result : resultsOf(run, device, row)) {
        if (result->headline)
            return result;
    }
    return nullptr;
}

const Result* sampledOf(const Run& run, const Device& device, const RowKey& row) {
    const Result* fullest = nullptr;
    for (const Result* result : resultsOf(run, device, row)) {
        if (result->value && result->headline)
            return result;
        if (result->value && hasMark(*result, Mark::Partial) &&
            (!fullest || result->samples.size() > fullest->samples.size()))
            fullest = result;
    }
    return fullest;
}

bool isTraced(const Run& run, const Result& result) {
    return !result.events.empty() &&
           (result.headline || traitsOf(run, result.benchmark).role == Role::RoundTrip);
}

double meritOf(const Run& run, const Result& result) {
    const double value = result.value.value_or(0);
    return lowerIsBetter(run, result) ? inverse(value) : value;
}

Interval meritIntervalOf(const Run& run, const Result& result) {
    const double value = result.value.value_or(0);
    const Interval interval = result.interval.value_or(Interval{value, value});
    return lowerIsBetter(run, result) ? Interval{inverse(interval.high), inverse(interval.low)} : interval;
}

std::vector<Curve> curvesOf(const Run& run, const Device& device, const RowKey& row) {
    const Benchmark* benchmark = findBenchmark(run, row.benchmark);
    const Result* headline = headlineOf(run, device, row);
    const auto preference = [&](const Result* result) {
        return std::pair(result->headline, headline && result->localSize == headline->localSize);
    };
    // Each combination of a user's macros has a best local size of its own.
    const auto replaces = [&](const Result* one, const Result* other) {
        return isUserKernel(run, row.benchmark) && one->headline == other->headline
                   ? isPreferred(run, *one, *other)
                   : preference(one) > preference(other);
    };
    std::vector<Curve> curves;
    std::vector<const Result*> results = resultsOf(run, device, row);
    // Of a search only the best can be drawn.
    constexpr std::size_t mostCombinationsDrawn = 24;
    const bool ofUser = benchmark && benchmark->traits.group == BenchmarkGroup::User;
    if (ofUser)
        std::ranges::stable_sort(
            results, [&](const Result* a, const Result* b) { return isPreferred(*benchmark, *a, *b); });
    for (const Result* result : results) {
        if (!benchmark || !result->value)
            continue;
        const auto x = benchmark->axis ? numberOf(result->parameters, benchmark->axis->parameter) : 0;
        if (!x)
            continue;
        const std::string kind = textOf(result->parameters, benchmark->series);
        auto curve = std::ranges::find_if(curves, [&](auto& one) { return one.kind == kind; });
        if (curve == curves.end() && ofUser && curves.size() == mostCombinationsDrawn)
            break;
        if (curve == curves.end())
            curve = curves.insert(curve, {kind});
        const CurvePoint point{static_cast<double>(*x), result};
        const auto place = std::partition_point(curve->points.begin(), curve->points.end(),
                                                [&](const CurvePoint& other) { return other.x < point.x; });
        if (place == curve->points.end() || place->x != point.x)
            curve->points.insert(place, point);
        else if (replaces(result, place->result))
            *place = point;
    }
    return curves;
}

} // namespace clgauge
