#include "analysis/format.h"

#include "analysis/statistics.h"
#include "model/unknown_word.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace clgauge {
namespace {

/// Units of one kind, each a thousand times the one before.
using Ladder = std::array<std::string_view, 5>;
constexpr std::array<Ladder, 4> ladders{{
    {"kFLOP/s", "MFLOP/s", "GFLOP/s", "TFLOP/s", "PFLOP/s"},
    {"kOP/s", "MOP/s", "GOP/s", "TOP/s", "POP/s"},
    {"kB/s", "MB/s", "GB/s", "TB/s", "PB/s"},
    {"ns", "µs", "ms", "s"},
}};

// Anything from here on would be rounded to four digits.
constexpr double roundsToThousand = 999.5;

} // namespace

ScaledUnit unitFor(double value, std::string_view unit) {
    if (unit == "us")
        unit = "µs";
    for (const Ladder& ladder : ladders) {
        auto step = static_cast<std::size_t>(std::find(ladder.begin(), ladder.end(), unit) - ladder.begin());
        if (unit.empty() || step == ladder.size() || value == 0)
            continue;
        double factor = 1;
        for (; step > 0 && std::abs(value) * factor * 1000 < roundsToThousand; --step)
            factor *= 1000;
        for (; step + 1 < ladder.size() && !ladder.at(step + 1).empty() &&
               std::abs(value) * factor >= roundsToThousand;
             ++step)
            factor /= 1000;
        return {std::string(ladder.at(step)), factor};
    }
    return {std::string(unit)};
}

std::string formatNumber(double value) {
    const double size = std::abs(value);
    if (!(size >= 1e-6 && size < 1e15))
        return fmt::format("{:.3g}", value);
    const int exponent = static_cast<int>(std::floor(std::log10(size * 1000 / roundsToThousand)));
    if (exponent < 3)
        return fmt::format("{:.{}f}", value, 2 - exponent);
    const double step = std::pow(10.0, exponent - 2);
    return withThousands(fmt::format("{:.0f}", std::round(value / step) * step));
}

std::string withThousands(std::string number) {
    const std::size_t sign = number.starts_with('-') ? 1 : 0;
    for (std::size_t at = std::min(number.find('.'), number.size()); at > sign + 3; at -= 3)
        number.insert(at - 3, 1, ',');
    return number;
}

std::string formatRatio(double ratio) {
    return ratio >= 0.1 && ratio < 1 ? fmt::format("{:.2f}", ratio) : formatNumber(ratio);
}

std::string formatSpread(double value, const std::optional<Interval>& interval) {
    if (!interval)
        return "";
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
    std::string text;
    for (const auto& [unit, rate] : result.rates)
        text += (text.empty() ? "" : ", ") + formatFigure(rate, unit);
    return text;
}

std::string formatFigure(double value, std::string_view unit) {
    const ScaledUnit scaled = unitFor(value, unit);
    return fmt::format("{}{}{}", formatNumber(value * scaled.factor), unit.empty() || unit == "×" ? "" : " ",
                       scaled.unit);
}

std::string formatPercent(double share) {
    // Next to nothing and next to all, a tenth of a percent matters.
    const bool fine = std::abs(share) < 0.0995 || std::abs(share - 1) < 0.02;
    return fmt::format("{:.{}f}%", share * 100, fine ? 1 : 0);
}

std::string formatCount(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string formatList(const std::vector<std::string>& items) {
    std::string list;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (index > 0)
            list += index + 1 == items.size() ? " and " : ", ";
        list += items[index];
    }
    return list;
}

std::string formatBytes(std::uint64_t bytes) {
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    auto size = static_cast<double>(bytes);
    std::size_t step = 0;
    for (; size >= 1024; ++step)
        size /= 1024;
    return fmt::format("{:.{}g} {}", size, size < roundsToThousand ? 3 : 4, units.at(step));
}

std::string formatDuration(Nanoseconds duration) {
    if (duration < Nanoseconds(1000) && duration > Nanoseconds(-1000))
        return fmt::format("{} ns", duration.count());
    return formatFigure(static_cast<double>(duration.count()), "ns");
}

std::string formatQueueMode(QueueMode mode) {
    if (!isKnown(mode.unknown))
        return toString(mode);
    if (mode.queues > 1)
        return formatCount(mode.queues, "queue");
    return mode.outOfOrder ? "Out-of-order" : "In-order";
}

std::string formatModeClause(QueueMode mode) {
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
