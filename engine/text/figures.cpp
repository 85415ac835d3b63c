#include "text/figures.h"

#include "text/lists.h"

#include <fmt/ranges.h>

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

std::string formatFigure(double value, std::string_view unit) {
    const ScaledUnit scaled = unitFor(value, unit);
    return fmt::format("{}{}{}", formatNumber(value * scaled.factor), unit.empty() || unit == "×" ? "" : " ",
                       scaled.unit);
}

ScaledUnit unitFor(double value, std::string_view unit) {
    if (unit == "us")
        unit = "µs";
    for (const Ladder& ladder : ladders) {
        auto step = placeIn(ladder, unit);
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

std::string formatPercent(double share) {
    // Next to nothing and next to all, a tenth of a percent matters.
    const bool fine = std::abs(share) < 0.0995 || std::abs(share - 1) < 0.02;
    return fmt::format("{:.{}f}%", share * 100, fine ? 1 : 0);
}

std::string formatCount(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string formatList(const std::vector<std::string>& items) {
    if (items.size() < 2)
        return items.empty() ? "" : items.front();
    return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

std::string formatBytes(std::uint64_t bytes) {
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    auto size = static_cast<double>(bytes);
    std::size_t step = 0;
    for (; size >= 1024; ++step)
        size /= 1024;
    return fmt::format("{:.{}g} {}", size, size < roundsToThousand ? 3 : 4, units.at(step));
}

std::string formatDuration(std::chrono::nanoseconds duration) {
    if (duration.count() < 1000 && duration.count() > -1000)
        return fmt::format("{} ns", duration.count());
    return formatFigure(static_cast<double>(duration.count()), "ns");
}

std::string formatCores(double cores) {
    return fmt::format("{:.5g} logical core{}", cores, cores == 1 ? "" : "s");
}

} // namespace clgauge
