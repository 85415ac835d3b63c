#include "analysis/charts/curve_charts.h"

#include "analysis/charts/axis_fitting.h"
#include "analysis/charts/plotted_results.h"
#include "analysis/results/cache_levels.h"
#include "rules/device_colours.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

Chart againstAxis(const Run& run, const Device& device, const Benchmark& benchmark,
                  const std::vector<Curve>& curves) {
    Chart chart{.caption = "The band is the 95% interval of each median.",
                .x = {benchmark.axis->title, benchmark.axis->unit, AxisScale::Log2},
                .y = figureAxis(curves.front().points.front().result->unit)};
    for (const Curve& curve : curves) {
        Series series{curve.kind.empty() ? deviceTitle(run, device) : curve.kind, SeriesStyle::Line,
                      deviceColour(run, device), chart.series.size() % 4};
        for (const auto& [x, result] : curve.points) {
            if (x > 0)
                series.points.push_back(pointOf(
                    run, *result, x,
                    fmt::format("{}, {}: {}", series.name, chart.x.title, coordinateLabel(chart.x, x))));
        }
        chart.series.push_back(std::move(series));
    }
    // Levels of a hierarchy lie orders of magnitude apart.
    if (benchmark.traits.role == Role::CacheLatency)
        chart.y = {"Latency", chart.y.unit, AxisScale::Log10};
    if (benchmark.traits.role == Role::CacheLatency || benchmark.traits.role == Role::CacheBandwidth) {
        for (const CacheLevel& level : cacheLevels(run, device))
            chart.guides.push_back(
                {true, static_cast<double>(level.bytes),
                 fmt::format("Level {}, {}", chart.guides.size() + 1, formatBytes(level.bytes))});
        if (!chart.guides.empty())
            chart.caption += " The lines mark where each plateau of latency ends.";
    }
    return chart;
}

Chart byKind(const Run& run, const Device& device, const std::vector<Curve>& curves) {
    Chart chart{.caption = "The error bars are the 95% interval of each median.",
                .y = figureAxis(curves.front().points.front().result->unit),
                .series = {{deviceTitle(run, device), SeriesStyle::Bars, deviceColour(run, device)}}};
    for (const Curve& curve : curves) {
        const Result& result = *curve.points.front().result;
        ChartPoint point = pointOf(run, result, static_cast<double>(chart.x.categories.size()), curve.kind);
        point.label = formatFigure(point.y, result.unit);
        chart.series.front().points.push_back(std::move(point));
        chart.x.categories.push_back(curve.kind);
    }
    return chart;
}

/// A sentence for each kind that was tried and has no figure.
std::vector<std::string> missingKinds(const std::vector<const Result*>& results, const Benchmark& benchmark,
                                      const std::vector<Curve>& curves) {
    std::vector<std::string> explained = mapped(curves, &Curve::kind);
    std::vector<std::string> sentences;
    for (const Result* result : results) {
        const std::string kind = textOf(result->parameters, benchmark.series);
        if (kind.empty() || result->value || contains(explained, kind))
            continue;
        explained.push_back(kind);
        sentences.push_back(fmt::format("No figure for {}. {}", kind, result->reason));
    }
    return sentences;
}

} // namespace

std::vector<Chart> curveCharts(const Run& run, const RowKey& row) {
    const Benchmark* benchmark = findBenchmark(run, row.benchmark);
    if (!benchmark || (!benchmark->axis && benchmark->series.empty()))
        return orExplained({}, run, row, "This benchmark gives one figure, so it has no curve.");

    std::vector<std::pair<std::string, Chart>> charts;
    for (const Device* device : measuredDevices(run)) {
        const std::vector<Curve> curves = curvesOf(run, *device, row);
        const bool curved =
            std::ranges::any_of(curves, [](const Curve& curve) { return curve.points.size() > 1; });
        if (!curved && curves.size() < 2)
            continue;
        Chart chart = curved ? againstAxis(run, *device, *benchmark, curves) : byKind(run, *device, curves);
        chart.title = rowTitle(run, row);
        if (isUserKernel(run, row.benchmark))
            chart.caption += " It shows the best combinations, each at its best local size.";
        else
            chart.gaps = missingKinds(resultsOf(run, *device, row), *benchmark, curves);
        for (const std::string& gap : chart.gaps)
            chart.caption += ' ' + gap;
        charts.emplace_back(deviceTitle(run, *device), std::move(chart));
    }
    return orExplained(perDeviceOrTogether(std::move(charts)), run, row,
                       "Only the headline figure was measured. For the rest, run the full suite or choose "
                       "this benchmark by name.");
}

} // namespace clgauge
