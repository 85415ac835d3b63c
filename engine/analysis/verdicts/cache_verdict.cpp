#include "analysis/results/cache_levels.h"
#include "analysis/verdicts/verdict_topics.h"
#include "text/figures.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {

std::optional<Verdict> cacheVerdict(const Run& run, const Device& device, const RowKey& row) {
    const std::vector<Curve> curves = curvesOf(run, device, row);
    if (curves.empty() || curves.front().points.size() < 4 || curves.front().points.front().x <= 0)
        return std::nullopt;
    const std::vector<CurvePoint>& points = curves.front().points;
    const CurvePoint& first = points.front();
    const CurvePoint& last = points.back();
    const auto at = [](const CurvePoint& point) {
        return fmt::format("{} at {}", formatFigure(*point.result->value, point.result->unit),
                           formatBytes(static_cast<std::uint64_t>(point.x)));
    };

    Verdict verdict{.topic = Topic::Caches};
    std::vector<std::string> summaries;
    const std::vector<CacheLevel> levels = cacheLevels(curves.front());
    for (const CacheLevel& level : levels) {
        const std::string latency = formatFigure(level.latency, last.result->unit);
        summaries.push_back(fmt::format("{} up to {}", latency, formatBytes(level.bytes)));
        verdict.evidence.push_back(fmt::format("Level {}: {} a load; latency rises between {} and {}",
                                               summaries.size(), latency, formatBytes(level.bytes),
                                               formatBytes(level.nextBytes)));
    }
    if (summaries.empty())
        verdict.sentence = fmt::format("Latency shows no distinct cache level: a load takes {} and {}.",
                                       at(first), at(last));
    else
        verdict.sentence =
            fmt::format("Latency shows {}: a load takes {}, against {}.",
                        formatCount(summaries.size(), "cache level"), formatList(summaries), at(last));
    const auto noisy = std::ranges::count_if(
        points, [](const CurvePoint& point) { return hasMark(*point.result, Mark::Noisy); });
    if (3 * static_cast<std::size_t>(noisy) > points.size())
        verdict.sentence += " The curve is noisy, so a level may be missing or cut short.";
    // A cache that is split or far away shows as a long slope instead of a plateau of its own.
    const auto beyond = std::ranges::find_if(points, [&](const CurvePoint& point) {
        return !levels.empty() && point.x >= 2 * static_cast<double>(levels.back().bytes);
    });
    if (beyond != points.end() && *last.result->value > 1.25 * *beyond->result->value)
        verdict.evidence.push_back(
            fmt::format("Latency goes on rising from {}, so a cache may still catch some loads beyond that",
                        at(*beyond)));
    if (const auto reported = numberOf(device.properties, "CL_DEVICE_GLOBAL_MEM_CACHE_SIZE"))
        verdict.evidence.push_back(
            fmt::format("The driver reports {} (CL_DEVICE_GLOBAL_MEM_CACHE_SIZE)", formatBytes(*reported)));
    return verdict;
}

} // namespace clgauge
