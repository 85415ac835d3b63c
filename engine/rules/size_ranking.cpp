#include "rules/size_ranking.h"

#include "rules/trust.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace clgauge {
namespace {

/// Points of a curve differ in more than their local size.
bool samePoint(const Benchmark& benchmark, const Result& one, const Result& other) {
    const auto same = [&](const std::string& name) {
        const auto a = one.parameters.find(name);
        const auto b = other.parameters.find(name);
        return a == one.parameters.end() || b == other.parameters.end() || a->second == b->second;
    };
    return same(benchmark.series) && (!benchmark.axis || same(benchmark.axis->parameter));
}

/// Of two results at one size: a whole one; else that of a sweep, whose sizes were interleaved; else one with
/// a figure.
auto preference(const Result& result) {
    return std::tuple(!hasMark(result, Mark::Partial), result.localSizeChoice == LocalSizeChoice::Sweep,
                      result.value.has_value());
}

} // namespace

bool canBeToldApart(const Run& run, const Result& one, const Result& other) {
    constexpr double repeatability = 1.01;
    const auto beats = [&](const Result& a, const Result& b) {
        return meritIntervalOf(run, a).low > meritIntervalOf(run, b).high &&
               meritOf(run, a) > repeatability * meritOf(run, b);
    };
    return beats(one, other) || beats(other, one);
}

std::optional<SizeRanking> rankSizes(const Run& run, const Device& device, const RowKey& row) {
    const Benchmark* benchmark = findBenchmark(run, row.benchmark);
    const Result* headline = sampledOf(run, device, row);
    if (!benchmark || benchmark->dimensions == 0 || !headline || !headline->value)
        return std::nullopt;

    std::map<std::pair<std::size_t, LocalSize>, const Result*> bySize;
    for (const Result* result : resultsOf(run, device, row)) {
        // A kernel shape that failed during tuning, or a case that never started, says nothing of a size.
        const bool aboutSize = result->value || result->localSizeChoice == LocalSizeChoice::Sweep ||
                               result->localSizeChoice == LocalSizeChoice::Fixed;
        if (!aboutSize || result->status == Status::Cancelled || !samePoint(*benchmark, *result, *headline))
            continue;
        const Result*& kept = bySize[{itemsIn(result->localSize), result->localSize}];
        if (!kept || preference(*result) > preference(*kept))
            kept = result;
    }
    if (bySize.size() < 2)
        return std::nullopt;

    SizeRanking ranking{.deviceLimit =
                            numberOf(device.properties, "CL_DEVICE_MAX_WORK_GROUP_SIZE").value_or(0)};
    for (const auto& [size, result] : bySize) {
        if (result->localSize.empty()) {
            ranking.driver = result;
            continue;
        }
        ranking.sizes.push_back(result);
        ranking.dimensions = std::max(ranking.dimensions, result->localSize.size());
        if (!ranking.preferred || isPreferred(*benchmark, *result, *ranking.preferred))
            ranking.preferred = result;
        if (result->kernel && (ranking.kernel == KernelLimits{} || result == ranking.preferred))
            ranking.kernel = *result->kernel;
    }
    if (isSound(*ranking.preferred))
        ranking.best = ranking.preferred;
    for (const Result* result : ranking.sizes) {
        if (isSound(*result) && result != ranking.best && !canBeToldApart(run, *result, *ranking.best))
            ranking.ties.push_back(result);
    }
    return ranking;
}

} // namespace clgauge
