#include "analysis/cache_levels.h"
#include "analysis/format.h"
#include "analysis/verdict_topics.h"

#include <fmt/core.h>

namespace clgauge {

std::optional<Verdict> cacheVerdict(const Run& run, const Device& device, const RowKey& row) {
    const std::vector<Curve> curves = curvesOf(run, device, row);
    if (curves.empty() || curves.front().points.size() < 4 || curves.front().points.front().x <= 0)
        return std::nullopt;
    const CurvePoint& first = curves.front().points.front();
    const CurvePoint& last = curves.front().points.back();
    const auto at = [](const CurvePoint& point) {
        return fmt::format("{} at {}", formatFigure(*point.result->value, point.result->unit),
                           formatBytes(static_cast<std::uint64_t>(point.x)));
    };

    Verdict verdict{.topic = Topic::Caches};
    std::vector<std::string> summaries;
    for (const CacheLevel& level : cacheLevels(curves.front())) {
        const std::string latency = formatFigure(level.latency, last.result->unit);
        summaries.push_back(fmt::format("{} up to {}", latency, formatBytes(level.bytes)));
        verdict.evidence.push_back(fmt::format("Level {}: {} a load; it ends between {} and {}", summaries.size(),
                                               latency, formatBytes(level.bytes), formatBytes(level.nextBytes)));
    }
    if (summaries.empty())
        verdict.sentence =
            fmt::format("Latency shows no distinct cache level: a load takes {} and {}.", at(first), at(last));
    else
        verdict.sentence = fmt::format("Latency shows {}: a load takes {}, against {}.",
                                       formatCount(summaries.size(), "cache level"), formatList(summaries), at(last));
    if (const auto reported = numberOf(device.properties, "CL_DEVICE_GLOBAL_MEM_CACHE_SIZE"))
        verdict.evidence.push_back(
            fmt::format("The driver reports {} (CL_DEVICE_GLOBAL_MEM_CACHE_SIZE)", formatBytes(*reported)));
    return verdict;
}

} // namespace clgauge
