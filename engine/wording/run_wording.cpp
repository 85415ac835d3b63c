#include "wording/run_wording.h"

#include "rules/statistics.h"
#include "text/figures.h"
#include "text/lists.h"
#include "text/unknown_word.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace clgauge {

std::string formatSpread(double value, const std::optional<Interval>& interval) {
    if (!interval)
        return "";
    const double below = (value - interval->low) / value;
    const double above = (interval->high - value) / value;
    // One number will do while the sides are within two points, or within half as much again, of each other.
    if (value > 0 && below >= 0 && above >= 0 &&
        (std::abs(above - below) > std::max(0.02, 0.2 * (above + below)) || above >= 1))
        return fmt::format("−{} +{}", formatPercent(below), formatPercent(above));
    // Rounding down to "±0.0%" would claim certainty.
    return "±" + formatPercent(std::max(Estimate{value, *interval}.spread(), 0.001));
}

std::string formatInterval(Interval interval, std::string_view unit) {
    const ScaledUnit scaled = unitFor(interval.high, unit);
    const double low = interval.low * scaled.factor;
    const double high = interval.high * scaled.factor;
    std::array ends{formatNumber(low), formatNumber(high)};
    for (int digits = 4; digits <= 5 && ends[0] == ends[1] && low != high && high >= 1 && high < 1000;
         ++digits)
        ends = {fmt::format("{:#.{}g}", low, digits), fmt::format("{:#.{}g}", high, digits)};
    return fmt::format("{} to {} {}", ends[0], ends[1], scaled.unit);
}

std::string formatMeasured(const Result& result) {
    return formatFigure(result.value.value(), result.unit) + (result.interval ? " " : "") +
           formatSpread(*result.value, result.interval);
}

std::string formatRates(const Result& result) {
    const auto figure = [](const auto& rate) { return formatFigure(rate.second, rate.first); };
    return fmt::format("{}", fmt::join(mapped(result.rates, figure), ", "));
}

std::string formatQueueMode(QueueMode mode) {
    if (!isKnown(mode.unknown))
        return toString(mode);
    if (mode.commandBuffer)
        return "Command buffer";
    if (mode.queues > 1)
        return formatCount(mode.queues, "queue");
    return mode.outOfOrder ? "Out-of-order" : "In-order";
}

std::string formatModeClause(QueueMode mode) {
    if (mode.commandBuffer)
        return " with command buffers";
    if (mode.queues > 1 || !isKnown(mode.unknown))
        return " on " + formatQueueMode(mode);
    return mode.outOfOrder ? " on an out-of-order queue" : "";
}

std::string deviceTitle(const Run& run, const Device& device) {
    const std::string& platform = platformOf(run, device).name;
    std::size_t index = 0;
    bool sameName = false;
    bool samePlatform = false;
    for (std::size_t at = 0; at < run.devices.size(); ++at) {
        const Device& other = run.devices[at];
        if (other.id == device.id) {
            index = at;
        } else if (other.name == device.name && other.host == device.host) {
            sameName = true;
            samePlatform = samePlatform || platformOf(run, other).name == platform;
        }
    }
    const std::string where = device.host.empty() ? "" : " on " + device.host;
    if (device.name.empty())
        return fmt::format("Device {}{}", index, where);
    if (samePlatform)
        return fmt::format("{} (device {}){}", device.name, index, where);
    return (sameName ? fmt::format("{} ({})", device.name, platform) : device.name) + where;
}

std::string benchmarkTitle(const Run& run, const std::string& id) {
    const Benchmark* benchmark = findBenchmark(run, id);
    return benchmark && !benchmark->title.empty() ? benchmark->title : id;
}

} // namespace clgauge
