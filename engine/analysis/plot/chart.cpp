#include "analysis/plot/chart.h"

#include "analysis/plot/date_ticks.h"
#include "text/figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

/// Sizes and times span many prefixes along one axis, so each of their ticks carries its own.
bool ticksCarryUnit(const ChartAxis& axis) {
    return axis.unit == "B" || axis.unit == "ns" || axis.unit == "×" || axis.unit == "date";
}

/// With as many decimals as it takes to tell ticks `step` apart.
std::string numberLabel(double value, double step) {
    if (std::abs(value) >= 1e15 || step < 1e-9)
        return fmt::format("{:g}", value);
    const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-9)));
    return withThousands(fmt::format("{:.{}f}", value == 0 ? 0.0 : value, decimals));
}

/// `reach` picks the prefix, so that the ticks of a linear axis share one.
std::string labelOf(const ChartAxis& axis, double value, double step, double reach) {
    const bool powerOfTwo = value >= 1 && value < 0x1p63 && std::exp2(std::round(std::log2(value))) == value;
    if (axis.unit == "B" && powerOfTwo && step >= value)
        return formatBytes(static_cast<std::uint64_t>(value));
    if (axis.unit == "×")
        return fmt::format("{:g}×", value);
    if (!ticksCarryUnit(axis))
        return numberLabel(value, step);
    const ScaledUnit scaled = unitFor(reach, axis.unit);
    return value == 0 ? "0" : numberLabel(value * scaled.factor, step * scaled.factor) + " " + scaled.unit;
}

std::vector<Tick> categoryTicks(const ChartAxis& axis, Interval view, std::size_t most) {
    const auto count = static_cast<double>(axis.categories.size());
    const auto first = static_cast<std::size_t>(std::clamp(std::ceil(view.low), 0.0, count));
    const auto end = static_cast<std::size_t>(std::clamp(std::floor(view.high) + 1, 0.0, count));
    std::vector<Tick> ticks;
    for (std::size_t index = first; index < end; index += (end - first - 1) / most + 1)
        ticks.push_back({static_cast<double>(index), axis.categories[index]});
    return ticks;
}

std::vector<Tick> linearTicks(const ChartAxis& axis, Interval view, std::size_t most) {
    const double decade =
        std::pow(10.0, std::floor(std::log10((view.high - view.low) / static_cast<double>(most))));
    for (const double multiple : {1, 2, 5, 10, 20, 50}) {
        const double step = multiple * decade;
        const double first = std::ceil(view.low / step - 1e-9);
        const double count = std::floor(view.high / step + 1e-9) - first + 1;
        if (!(count <= static_cast<double>(most)))
            continue;
        std::vector<Tick> ticks;
        for (std::size_t index = 0; static_cast<double>(index) < count; ++index) {
            const double at = (first + static_cast<double>(index)) * step;
            ticks.push_back({at, labelOf(axis, at, step, std::max(-view.low, view.high))});
        }
        return ticks;
    }
    return {};
}

/// Every `stride`-th power of `base`, times each of `multiples`.
std::vector<Tick> powerTicks(const ChartAxis& axis, Interval view, double base, int stride,
                             std::initializer_list<double> multiples) {
    const auto exponentOf = [&](double value) { return std::log(value) / std::log(base); };
    std::vector<Tick> ticks;
    for (int exponent = static_cast<int>(std::floor(exponentOf(view.low) / stride)) * stride;
         exponent <= exponentOf(view.high) + 1e-9; exponent += stride) {
        for (const double multiple : multiples) {
            const double at = multiple * std::pow(base, exponent);
            if (at >= view.low * (1 - 1e-9) && at <= view.high * (1 + 1e-9))
                ticks.push_back({at, labelOf(axis, at, std::pow(base, exponent), at)});
        }
    }
    return ticks;
}

std::vector<Tick> logarithmicTicks(const ChartAxis& axis, Interval view, std::size_t most) {
    const double base = axis.scale == AxisScale::Log2 ? 2 : 10;
    std::vector<Tick> ticks =
        base == 2 ? powerTicks(axis, view, base, 1, {1}) : powerTicks(axis, view, base, 1, {1, 2, 5});
    if (ticks.size() < 2)
        return linearTicks(axis, view, most);
    for (int stride = 1; ticks.size() > most; stride += 1 + stride / 8)
        ticks = powerTicks(axis, view, base, stride, {1});
    return ticks;
}

} // namespace

bool isBars(const Series& series) {
    return series.style == SeriesStyle::Bars || series.style == SeriesStyle::StackedBars;
}

std::vector<Tick> ticksFor(const ChartAxis& axis, Interval view, std::size_t most) {
    if (most == 0 || !(view.low < view.high) || !std::isfinite(view.high - view.low))
        return {};
    if (!axis.ticks.empty()) {
        std::vector<Tick> ticks = axis.ticks;
        std::erase_if(ticks, [&](const Tick& tick) { return tick.at < view.low || tick.at > view.high; });
        return ticks;
    }
    if (!axis.categories.empty())
        return categoryTicks(axis, view, most);
    if (axis.unit == "date")
        return dateTicks(view, most);
    if (axis.scale == AxisScale::Linear || view.low <= 0)
        return linearTicks(axis, view, most);
    return logarithmicTicks(axis, view, most);
}

std::string axisLabel(const ChartAxis& axis) {
    if (axis.unit.empty() || ticksCarryUnit(axis))
        return axis.title;
    return fmt::format("{} ({})", axis.title, unitFor(0, axis.unit).unit);
}

std::string coordinateLabel(const ChartAxis& axis, double value) {
    if (value >= 0 && value < static_cast<double>(axis.categories.size()))
        return axis.categories[static_cast<std::size_t>(value)];
    if (axis.unit == "B" && value >= 0 && value < 0x1p63)
        return formatBytes(static_cast<std::uint64_t>(value));
    if (axis.unit == "date")
        return dateLabel(value);
    return fmt::format("{:.10g}", value);
}

} // namespace clgauge
