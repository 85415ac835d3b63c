#include "analysis/charts/plotted_results.h"

#include "analysis/results/results_table.h"
#include "model/names.h"
#include "rules/trust.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

namespace clgauge {

std::string rowTitle(const Run& run, const RowKey& row) {
    return benchmarkTitle(run, row.benchmark) + formatModeClause(row.queue);
}

ChartAxis figureAxis(const std::string& unit) {
    if (unit.ends_with("B/s"))
        return {"Bandwidth", unit};
    return {unit.ends_with("/s") ? "Throughput" : "Time", unit};
}

ChartPoint pointOf(const Run& run, const Result& result, double x, const std::string& heading) {
    return {.x = x,
            .y = result.value.value(),
            .interval = result.interval,
            .tip = heading + '\n' + describe(run, result),
            .hollow = !isSound(result),
            .marks = marksInBrief(result)};
}

std::vector<Chart> orExplained(std::vector<Chart> charts, const Run& run, const RowKey& row,
                               const std::string& advice) {
    if (!charts.empty())
        return charts;
    Chart chart{.title = rowTitle(run, row), .caption = "Not measured yet."};
    for (const Device* device : measuredDevices(run)) {
        const Result* headline = headlineOf(run, *device, row);
        if (headline && headline->value)
            return {{.title = chart.title, .caption = advice}};
        if (headline)
            chart.caption = fmt::format("No figure ({}). {}", nameOf(headline->status), headline->reason);
    }
    return {chart};
}

} // namespace clgauge
