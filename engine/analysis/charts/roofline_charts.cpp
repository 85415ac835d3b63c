#include "analysis/charts/roofline_charts.h"

#include "analysis/charts/axis_fitting.h"
#include "analysis/charts/kernel_roofline.h"
#include "analysis/charts/plotted_results.h"
#include "rules/device_colours.h"
#include "rules/result_selection.h"
#include "text/figures.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace clgauge {
namespace {

/// The greatest headline figure of these benchmarks in any queue mode, of a device that others left alone.
const Result* peakOf(const Run& run, const Device& device, const std::function<bool(const Result&)>& counts) {
    const Result* peak = nullptr;
    for (const Result& result : run.results) {
        if (result.headline && result.device == device.id && result.value > 0 &&
            !hasMark(result, Mark::Busy) && counts(result) && (!peak || result.value > peak->value))
            peak = &result;
    }
    return peak;
}

std::vector<ChartPoint> kernelsUnder(const Run& run, const Device& device, double compute, double bandwidth) {
    std::vector<ChartPoint> points;
    for (const Benchmark& benchmark : run.benchmarks) {
        const auto own = [&](const Result& result) { return result.benchmark == benchmark.id; };
        const Result* result =
            benchmark.traits.group == BenchmarkGroup::Kernel ? peakOf(run, device, own) : nullptr;
        if (!result || result->work.operations <= 0 || result->work.bytes <= 0)
            continue;
        const double intensity = result->work.operations / result->work.bytes;
        const std::string title = benchmarkTitle(run, benchmark.id);
        const std::string share = formatPercent(*result->value / std::min(compute, intensity * bandwidth));
        points.push_back(
            pointOf(run, *result, intensity,
                    fmt::format("{}: {} FLOP/B, {} of the {} roof", title, formatNumber(intensity), share,
                                intensity * bandwidth < compute ? "memory" : "compute")));
        points.back().label = fmt::format("{}, {}", title, share);
    }
    std::ranges::sort(points, {}, &ChartPoint::x);
    return points;
}

std::string peaksOf(const Roof& roof) {
    return fmt::format("{} and {}", formatFigure(*roof.memory->value, roof.memory->unit),
                       formatFigure(*roof.compute->value, roof.compute->unit));
}

Chart roofline(const Run& run, const Device& device, const Roof& roof) {
    const std::size_t colour = deviceColour(run, device);
    Chart chart = roof.frame();
    chart.title = "Roofline: " + deviceTitle(run, device);
    if (hasMark(*roof.compute, Mark::Restricted))
        chart.title += ", restricted to " + formatCores(roof.compute->conditions.coresAllowed.value_or(0));
    chart.series = {{"Roof of " + peaksOf(roof), SeriesStyle::Outline, colour, 0, roof.outline(roof.reach)}};
    chart.caption =
        fmt::format("The roof is made of the measured peaks: {}. Memory limits a kernel to the left "
                    "of that, arithmetic to the right. {}",
                    chart.series.front().points.front().tip,
                    roof.kernels.empty() ? "The full suite puts real kernels under it."
                                         : "A label gives the share of the roof that a kernel reaches; "
                                           "caches or noise can lift it over 100%.");
    if (!roof.kernels.empty())
        chart.series.push_back({"Kernels", SeriesStyle::Points, colour, 0, roof.kernels});
    fitAxes(chart);
    return chart;
}

} // namespace

std::vector<ChartPoint> Roof::outline(Interval across) const {
    const double ridge = *compute->value / *memory->value;
    const std::string tip = fmt::format("{} meet at {} FLOP/B", peaksOf(*this), formatNumber(ridge));
    std::vector<ChartPoint> points;
    for (const double x : {across.low, ridge, across.high})
        points.push_back({.x = x, .y = std::min(*compute->value, x * *memory->value), .tip = tip});
    return points;
}

Chart Roof::frame() const {
    return {.x = {"Arithmetic intensity", "FLOP/B", AxisScale::Log10},
            .y = {"FP32 throughput", compute->unit, AxisScale::Log10}};
}

std::optional<Roof> roofOf(const Run& run, const Device& device) {
    const auto best = [&](Role role) {
        return peakOf(run, device,
                      [&](const Result& result) { return traitsOf(run, result.benchmark).role == role; });
    };
    Roof roof{best(Role::ComputeRoof), best(Role::MemoryRoof)};
    if (!roof.compute || !roof.memory)
        return std::nullopt;
    roof.kernels = kernelsUnder(run, device, *roof.compute->value, *roof.memory->value);
    const double ridge = *roof.compute->value / *roof.memory->value;
    roof.reach = {ridge / 16, ridge * 8};
    for (const ChartPoint& point : roof.kernels)
        roof.reach = {std::min(roof.reach.low, point.x / 3), std::max(roof.reach.high, point.x * 3)};
    return roof;
}

std::vector<Chart> rooflineCharts(const Run& run) {
    std::vector<Chart> charts;
    for (const Device* device : measuredDevices(run)) {
        if (std::optional<Chart> chart = kernelRoofline(run, *device))
            charts.push_back(std::move(*chart));
        if (const std::optional<Roof> roof = roofOf(run, *device))
            charts.push_back(roofline(run, *device, *roof));
    }
    if (charts.empty())
        charts.push_back(
            {.title = "Roofline",
             .caption = run.plan && run.plan->kernel
                            ? "To put your kernel under the roof, state its operations, as with --flops."
                            : "A roofline needs compute.fp32 and memory.read, from a device that is "
                              "not busy. The full suite measures "
                              "both, and the kernels that go under it."});
    return charts;
}

} // namespace clgauge
