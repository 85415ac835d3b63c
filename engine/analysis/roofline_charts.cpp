#include "analysis/chart_parts.h"
#include "analysis/format.h"
#include "analysis/result_selection.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

/// The greatest headline figure of these benchmarks in any queue mode; null without one.
const Result* peakOf(const Run& run, const Device& device, const std::vector<std::string_view>& benchmarks) {
    const Result* peak = nullptr;
    for (const Result& result : run.results) {
        if (result.headline && result.device == device.id && result.value > 0 &&
            std::count(benchmarks.begin(), benchmarks.end(), result.benchmark) > 0 &&
            (!peak || result.value > peak->value))
            peak = &result;
    }
    return peak;
}

Series kernelsUnder(const Run& run, const Device& device, double compute, double bandwidth) {
    Series series{"Kernels", SeriesStyle::Points, indexOf(run, device)};
    for (const Benchmark& benchmark : run.benchmarks) {
        const Result* result =
            benchmark.id.starts_with("kernel.") ? peakOf(run, device, {benchmark.id}) : nullptr;
        if (!result || result->work.operations <= 0 || result->work.bytes <= 0)
            continue;
        const double intensity = result->work.operations / result->work.bytes;
        const std::string title = benchmarkTitle(run, benchmark.id);
        const std::string share = formatPercent(*result->value / std::min(compute, intensity * bandwidth));
        series.points.push_back(
            pointOf(run, *result, intensity,
                    fmt::format("{}: {} FLOP/B, {} of the {} roof", title, formatNumber(intensity), share,
                                intensity * bandwidth < compute ? "memory" : "compute")));
        series.points.back().label = fmt::format("{}, {}", title, share);
    }
    std::sort(series.points.begin(), series.points.end(), [](auto& a, auto& b) { return a.x < b.x; });
    return series;
}

Chart roofline(const Run& run, const Device& device, const Result& compute, const Result& memory) {
    const double ridge = *compute.value / *memory.value;
    const Series kernels = kernelsUnder(run, device, *compute.value, *memory.value);
    Interval reach{ridge / 16, ridge * 8};
    for (const ChartPoint& point : kernels.points)
        reach = {std::min(reach.low, point.x / 3), std::max(reach.high, point.x * 3)};

    const std::string peaks = fmt::format("{} and {}", formatFigure(*memory.value, memory.unit),
                                          formatFigure(*compute.value, compute.unit));
    const std::string tip = fmt::format("{} meet at {} FLOP/B", peaks, formatNumber(ridge));
    Chart chart{.title = "Roofline: " + deviceTitle(run, device),
                .caption = fmt::format(
                    "The roof is made of the measured peaks: {}. Memory limits a kernel to the left "
                    "of that, arithmetic to the right. {}",
                    tip,
                    kernels.points.empty() ? "The full suite puts real kernels under it."
                                           : "A label gives the share of the roof that a kernel reaches; "
                                             "caches or noise can lift it over 100%."),
                .x = {"Arithmetic intensity", "FLOP/B", AxisScale::Log10},
                .y = {"FP32 throughput", compute.unit, AxisScale::Log10},
                .series = {{"Roof of " + peaks, SeriesStyle::Outline, indexOf(run, device)}}};
    for (const double x : {reach.low, ridge, reach.high})
        chart.series.front().points.push_back(
            {.x = x, .y = std::min(*compute.value, x * *memory.value), .tip = tip});
    if (!kernels.points.empty())
        chart.series.push_back(kernels);
    fitAxes(chart);
    return chart;
}

} // namespace

std::vector<Chart> rooflineCharts(const Run& run) {
    std::vector<Chart> charts;
    for (const Device* device : measuredDevices(run)) {
        const Result* compute = peakOf(run, *device, {"compute.fp32"});
        const Result* memory =
            peakOf(run, *device, {"memory.read", "memory.write", "memory.copy", "memory.triad"});
        if (compute && memory)
            charts.push_back(roofline(run, *device, *compute, *memory));
    }
    if (charts.empty())
        charts.push_back({.title = "Roofline",
                          .caption = "A roofline needs compute.fp32 and memory.read. The full suite measures "
                                     "both, and the kernels that go under it."});
    return charts;
}

} // namespace clgauge
