#include "analysis/charts/queue_charts.h"

#include "analysis/charts/axis_fitting.h"
#include "analysis/charts/plotted_results.h"
#include "analysis/results/queue_gain.h"
#include "model/names.h"
#include "rules/device_colours.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

ChartPoint barOf(const Run& run, const QueueGain& mode, double x, bool relative) {
    const Result& result = *mode.result;
    std::string heading = formatQueueMode(result.queue);
    if (mode.gain && result.queue != QueueMode::inOrder())
        heading += fmt::format(": {} the speed of in-order", formatGain(*mode.gain));
    if (const auto overlap = timestampOverlap(result))
        heading += fmt::format("\nTimestamps overlap {:.1f}×", *overlap);
    ChartPoint bar = pointOf(run, result, x, heading);
    bar.label = formatFigure(bar.y, result.unit);
    if (relative) {
        bar.y = mode.gain->median;
        bar.interval =
            result.queue == QueueMode::inOrder() ? std::nullopt : std::optional(mode.gain->interval);
        bar.label = formatRatio(bar.y) + "×";
    }
    return bar;
}

} // namespace

std::vector<Chart> queueCharts(const Run& run, const RowKey& row) {
    std::vector<std::pair<const Device*, std::vector<QueueGain>>> devices;
    std::vector<QueueMode> modes;
    bool relative = true;
    for (const Device* device : measuredDevices(run)) {
        for (const QueueGain& mode :
             devices.emplace_back(device, queueGains(run, *device, row.benchmark)).second) {
            addOnce(modes, mode.result->queue);
            relative = relative && (mode.gain || !mode.result->value);
        }
    }
    std::ranges::sort(modes);

    Chart chart{.title = benchmarkTitle(run, row.benchmark) + " by queue mode",
                .caption =
                    "From elapsed time, not from overlapping timestamps. The error bars are 95% intervals.",
                .x = {.title = "Queue mode", .categories = mapped(modes, formatQueueMode)},
                .y = {"Speed against in-order", "×"}};
    for (const auto& [device, gains] : devices) {
        Series series{deviceTitle(run, *device), SeriesStyle::Bars, deviceColour(run, *device)};
        for (const QueueGain& mode : gains) {
            const Result& result = *mode.result;
            const auto x = static_cast<double>(placeIn(modes, result.queue));
            if (result.value)
                series.points.push_back(barOf(run, mode, x, relative));
            else
                chart.caption += fmt::format(" {} on {}: {}.", formatQueueMode(result.queue), series.name,
                                             nameOf(result.status));
            if (!relative)
                chart.y = figureAxis(result.unit);
        }
        if (!series.points.empty())
            chart.series.push_back(std::move(series));
    }

    if (modes.size() < 2 || chart.empty()) {
        const Benchmark* benchmark = findBenchmark(run, row.benchmark);
        return orExplained({}, run, row,
                           benchmark && benchmark->queueUse == QueueUse::InOrderOnly
                               ? "This benchmark always runs on one in-order queue."
                               : "Only one queue mode was measured. Choose several to compare them, or run "
                                 "queue.overlap and queue.pipeline.");
    }
    if (relative)
        chart.guides.push_back({false, 1, ""});
    fitAxes(chart);
    return {chart};
}

} // namespace clgauge
