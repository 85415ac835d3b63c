#include "worker/inspect/probes/timer_step.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <vector>

namespace clgauge {
namespace {

// Two lengths of the same number of steps differ by up to this, since each end is rounded.
constexpr double rounding = 2;

/// A step that is not whole leaves no common divisor, but the lengths still fall on a comb.
std::optional<double> combSpacing(std::span<const TimerInterval> intervals) {
    constexpr double finestComb = 20;
    constexpr int fewestTeeth = 6;
    std::set<std::uint64_t> lengths;
    for (const TimerInterval& interval : intervals)
        lengths.insert(interval.ended - interval.started);
    std::vector<double> gaps;
    double tooth = static_cast<double>(*lengths.begin());
    for (const std::uint64_t length : lengths) {
        if (const double gap = static_cast<double>(length) - tooth; gap > rounding) {
            gaps.push_back(gap);
            tooth += gap;
        }
    }
    std::sort(gaps.begin(), gaps.end());
    if (gaps.empty() || gaps.front() < finestComb)
        return std::nullopt;

    double total = 0;
    double steps = 0;
    int teeth = 0;
    // Across wide gaps the rounding adds up, and anything would fit.
    for (const double gap : gaps) {
        const double count = std::round(gap / gaps.front());
        if (count > 3)
            break;
        if (std::abs(gap - count * gaps.front()) > rounding * (count + 1))
            return std::nullopt;
        total += gap;
        steps += count;
        ++teeth;
    }
    return teeth >= fewestTeeth ? std::optional(total / steps) : std::nullopt;
}

} // namespace

std::optional<double> timerStep(std::span<const TimerInterval> intervals) {
    constexpr std::size_t fewestReadings = 4;
    std::set<std::uint64_t> readings;
    for (const TimerInterval& interval : intervals)
        readings.insert({interval.started, interval.ended});
    if (readings.size() < fewestReadings)
        return std::nullopt;

    std::uint64_t ofReadings = 0;
    for (const std::uint64_t reading : readings)
        ofReadings = std::gcd(ofReadings, reading - *readings.begin());
    if (ofReadings > 1)
        return static_cast<double>(ofReadings);
    return combSpacing(intervals).value_or(1);
}

} // namespace clgauge
