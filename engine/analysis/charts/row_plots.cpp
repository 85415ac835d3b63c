#include "analysis/charts/row_plots.h"

#include "analysis/charts/curve_charts.h"
#include "analysis/charts/queue_charts.h"
#include "analysis/charts/roofline_charts.h"
#include "analysis/charts/sample_charts.h"
#include "analysis/charts/work_group_charts.h"
#include "analysis/results/type_table.h"

#include <algorithm>
#include <array>

namespace clgauge {

std::string_view titleOf(RowPlot plot) {
    constexpr std::array titles{"Samples", "Phases",   "Curves",   "Work-groups",
                                "Queues",  "Timeline", "Roofline", "Types"};
    return titles.at(static_cast<std::size_t>(plot));
}

std::vector<Chart> chartsOf(const Run& run, const RowKey& row, RowPlot plot) {
    switch (plot) {
    case RowPlot::Samples:
        return sampleCharts(run, row);
    case RowPlot::Phases:
        return phaseCharts(run, row);
    case RowPlot::Curves:
        return curveCharts(run, row);
    case RowPlot::WorkGroups:
        return workGroupCharts(run, row);
    case RowPlot::Queues:
        return queueCharts(run, row);
    case RowPlot::Roofline:
        return rooflineCharts(run);
    default:
        return {};
    }
}

bool hasData(const Run& run, const RowKey& row, RowPlot plot) {
    if (plot == RowPlot::Types)
        return std::ranges::any_of(measuredDevices(run), [&](const Device* device) {
            return !typeTable(run, *device).rows.empty();
        });
    if (plot == RowPlot::Timeline || plot == RowPlot::Phases)
        return std::ranges::any_of(run.results, [&](const Result& result) {
            return result.benchmark == row.benchmark &&
                   (plot == RowPlot::Timeline || result.queue == row.queue) && isTraced(run, result);
        });
    return !chartsOf(run, row, plot).front().empty();
}

} // namespace clgauge
