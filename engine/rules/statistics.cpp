#include "rules/statistics.h"

#include "text/lists.h"

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

std::vector<double> sorted(std::span<const double> values) {
    std::vector<double> copy(values.begin(), values.end());
    std::ranges::sort(copy);
    return copy;
}

// How many values can go from each end while the chance that the true median lies beyond that end stays
// within 2.5%. The number of values below the median is binomial(count, 1/2).
std::size_t trimmable(std::size_t count) {
    double logChance = -static_cast<double>(count) * std::log(2.0);
    double tail = std::exp(logChance);
    std::size_t trimmed = 0;
    while (2 * (trimmed + 1) < count) {
        logChance += std::log(static_cast<double>(count - trimmed) / static_cast<double>(trimmed + 1));
        tail += std::exp(logChance);
        if (tail > 0.025)
            break;
        ++trimmed;
    }
    return trimmed;
}

} // namespace

double Estimate::spread() const {
    return median == 0 ? 0 : (interval.high - interval.low) / 2 / std::abs(median);
}

double percentile(std::span<const double> values, double share) {
    const std::vector<double> ordered = sorted(values);
    const double position = share * static_cast<double>(ordered.size() - 1);
    const auto below = static_cast<std::size_t>(position);
    const std::size_t above = std::min(below + 1, ordered.size() - 1);
    return std::lerp(ordered.at(below), ordered.at(above), position - static_cast<double>(below));
}

double median(std::span<const double> values) {
    return percentile(values, 0.5);
}

Estimate estimate(std::span<const double> values) {
    const std::vector<double> ordered = sorted(values);
    const std::size_t trimmed = trimmable(ordered.size());
    return {median(ordered), {ordered.at(trimmed), ordered.at(ordered.size() - 1 - trimmed)}};
}

bool drifts(std::span<const double> values) {
    const std::size_t third = values.size() / 3;
    if (third < 4)
        return false;
    const Estimate early = estimate(values.first(third));
    const Estimate late = estimate(values.last(third));
    const bool apart = early.interval.high < late.interval.low || late.interval.high < early.interval.low;
    return apart && std::abs(late.median - early.median) > 0.03 * std::abs(early.median);
}

std::vector<double> valuesOf(std::span<const Sample> samples) {
    return mapped(samples, &Sample::value);
}

} // namespace clgauge
