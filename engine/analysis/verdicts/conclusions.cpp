#include "analysis/verdicts/conclusions.h"

#include "text/lists.h"

#include <utility>

namespace clgauge {

std::vector<Conclusion> conclusionsFrom(const Run& run, const std::vector<Verdict>& verdicts) {
    // A sweep of every benchmark would otherwise bury the results.
    constexpr std::size_t mostCharts = 8;
    std::vector<Conclusion> conclusions;
    std::size_t drawn = 0;
    for (const Verdict& verdict : verdicts) {
        Conclusion* conclusion = firstWhere(
            conclusions, [&](const Conclusion& one) { return one.benchmark == verdict.benchmark; });
        if (!conclusion)
            conclusion = &conclusions.emplace_back(Conclusion{verdict.benchmark});
        conclusion->verdicts.push_back(verdict);
        if (conclusion->chart || drawn == mostCharts)
            continue;
        std::vector<Chart> charts = chartsOf(run, {verdict.benchmark, verdict.queue}, verdict.plot);
        // Where each device has a chart of its own, one of them would pass for all.
        if (charts.size() == 1 && !charts.front().empty()) {
            conclusion->chart = std::move(charts.front());
            conclusion->charted = conclusion->verdicts.size() - 1;
            ++drawn;
        }
    }
    return conclusions;
}

} // namespace clgauge
