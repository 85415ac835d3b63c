#include "analysis/charts/kernel_roofline.h"

#include "analysis/charts/axis_fitting.h"
#include "analysis/results/kernel_bound.h"
#include "rules/device_colours.h"
#include "rules/result_selection.h"
#include "text/figures.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {

std::optional<Chart> kernelRoofline(const Run& run, const Device& device) {
    const Result* winner = winnerOn(run, device);
    const std::optional<KernelBound> bound = winner ? boundOf(run, *winner) : std::nullopt;
    if (!bound)
        return std::nullopt;
    const auto memory = std::ranges::find(bound->roofs, Bound::Memory, &RoofShare::bound);
    const auto arithmetic = std::ranges::find(bound->roofs, Bound::Arithmetic, &RoofShare::bound);
    if (arithmetic == bound->roofs.end() || memory->rate <= 0 || arithmetic->rate <= 0)
        return std::nullopt;

    const std::string kernel = benchmarkTitle(run, winner->benchmark);
    const std::string& unit = arithmetic->benchmark->unit;
    const std::string perByte = unit.substr(1, unit.find('/')) + 'B';
    const double intensity = arithmetic->rate / memory->rate;
    const double ridge = arithmetic->peak->value / memory->peak->value;
    const std::string peaks =
        fmt::format("{} and {}", formatFigure(memory->peak->value, memory->benchmark->unit),
                    formatFigure(arithmetic->peak->value, unit));
    std::vector<ChartPoint> roof;
    for (const double x : {std::min(ridge / 16, intensity / 3), ridge, std::max(ridge * 8, intensity * 3)})
        roof.push_back({.x = x,
                        .y = std::min(x, ridge) * memory->peak->value,
                        .tip = fmt::format("{} meet at {} {}", peaks, formatNumber(ridge), perByte)});
    const std::string share = formatPercent(std::max(memory->share(), arithmetic->share()));
    ChartPoint point{.x = intensity,
                     .y = arithmetic->rate,
                     .tip = fmt::format("{}: {} at {} {}, {} of the roof", kernel,
                                        formatFigure(arithmetic->rate, unit), formatNumber(intensity),
                                        perByte, share)};
    point.label = fmt::format("{}, {}", kernel, share);

    Chart chart{.x = {"Arithmetic intensity", perByte, AxisScale::Log10},
                .y = {"Throughput", unit, AxisScale::Log10}};
    chart.title = fmt::format("Roofline of {}: {}", kernel, deviceTitle(run, device));
    chart.series = {{"Roof of " + peaks, SeriesStyle::Outline, deviceColour(run, device), 0, roof},
                    {kernel, SeriesStyle::Points, deviceColour(run, device), 0, {point}}};
    chart.caption = fmt::format(
        "Memory limits a kernel to the left of the corner, arithmetic to the right. The operations "
        "are as stated, {}.",
        memory->stated ? "and so are the bytes" : "and the bytes are one pass through its buffers");
    fitAxes(chart);
    return chart;
}

} // namespace clgauge
