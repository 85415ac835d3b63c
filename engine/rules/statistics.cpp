#include "rules/statistics.h"

#include "text/lists.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>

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

// The chance that Student's t lies within ±sqrt(freedom) * tan(angle), which is a finite series.
double studentChance(double angle, std::size_t freedom) {
    const bool odd = freedom % 2 == 1;
    const double cosine = std::cos(angle);
    double term = odd ? cosine : 1;
    double sum = 0;
    for (std::size_t power = odd ? 1 : 0; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * static_cast<double>(power + 1) / static_cast<double>(power + 2);
    }
    return odd ? (angle + std::sin(angle) * sum) * 2 / std::numbers::pi : std::sin(angle) * sum;
}

double wholeStudentQuantile(double confidence, std::size_t freedom) {
    Interval angle{0, std::numbers::pi / 2};
    for (int halving = 0; halving < 30; ++halving) {
        const double middle = std::midpoint(angle.low, angle.high);
        (studentChance(middle, freedom) < confidence ? angle.low : angle.high) = middle;
    }
    return std::sqrt(static_cast<double>(freedom)) * std::tan(angle.high);
}

// The logarithm of the quantile is convex, so a straight line between whole degrees errs on the wide side.
double studentQuantile(double confidence, double freedom) {
    // Beyond this many, the quantile hardly falls any more.
    const double bounded = std::clamp(freedom, 1.0, 120.0);
    const auto whole = static_cast<std::size_t>(bounded);
    const double below = wholeStudentQuantile(confidence, whole);
    return below *
           std::pow(wholeStudentQuantile(confidence, whole + 1) / below, bounded - std::floor(bounded));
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

std::vector<double> roundMedians(std::span<const Sample> samples) {
    std::map<std::uint32_t, std::vector<double>> rounds;
    for (const Sample& sample : samples)
        rounds[sample.round].push_back(sample.value);
    return mapped(rounds, [](const auto& round) { return median(round.second); });
}

Interval Scatter::around(double value, double confidence) const {
    constexpr double widestFactor = 1000;
    const double factor = std::min(std::exp(error * studentQuantile(confidence, freedom)), widestFactor);
    return {value / factor, value * factor};
}

Scatter operator+(const Scatter& one, const Scatter& other) {
    const double error = std::hypot(one.error, other.error);
    if (error == 0)
        return {0, one.freedom + other.freedom};
    return {error, 1 / (std::pow(one.error / error, 4) / one.freedom +
                        std::pow(other.error / error, 4) / other.freedom)};
}

std::optional<Scatter> scatterBetweenRounds(std::span<const Sample> samples) {
    std::vector<double> rounds = roundMedians(samples);
    std::erase_if(rounds, [](double value) { return !(value > 0); });
    if (rounds.size() < fewestRoundsForScatter)
        return std::nullopt;
    // After Yuen: a stray round among many moves a median no further than its neighbour does.
    std::ranges::sort(rounds);
    const std::size_t strays = rounds.size() / 7;
    const Interval kept{rounds[strays], rounds[rounds.size() - 1 - strays]};
    const std::vector<double> logarithms =
        mapped(rounds, [&](double value) { return std::log(std::clamp(value, kept.low, kept.high)); });
    const double mean =
        std::accumulate(logarithms.begin(), logarithms.end(), 0.0) / static_cast<double>(rounds.size());
    double squares = 0;
    for (const double logarithm : logarithms)
        squares += std::pow(logarithm - mean, 2);
    const auto count = static_cast<double>(rounds.size() - 2 * strays);
    return Scatter{std::sqrt(squares / (count - 1) / count), count - 1};
}

} // namespace clgauge
