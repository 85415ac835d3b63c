#include "rules/speed_ratio.h"

#include "rules/statistics.h"

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

constexpr double strictConfidence = 0.999;

Ratio ratioWithin(double value, const Scatter& scatter) {
    return {value, scatter.around(value), scatter.around(value, strictConfidence)};
}

Interval rangeOf(const Result& result) {
    const double value = result.value.value();
    Interval range = result.interval.value_or(Interval{value, value});
    for (const Sample& sample : result.samples)
        range = {std::min(range.low, sample.value), std::max(range.high, sample.value)};
    return {std::clamp(range.low, value / 1000, value), std::clamp(range.high, value, value * 1000)};
}

} // namespace

Ratio ratioBetween(const Result& baseline, const Result& other, bool lowerIsBetter) {
    const Result& above = lowerIsBetter ? baseline : other;
    const Result& below = lowerIsBetter ? other : baseline;
    const double value = above.value.value() / below.value.value();
    const auto top = scatterBetweenRounds(above.samples);
    const auto bottom = scatterBetweenRounds(below.samples);
    if (top && bottom)
        return ratioWithin(value, *top + *bottom);
    const Interval range{rangeOf(above).low / rangeOf(below).high, rangeOf(above).high / rangeOf(below).low};
    return {value, range, range, false};
}

Ratio pairedRatio(std::span<const Sample> baseline, std::span<const Sample> other, bool lowerIsBetter) {
    Result gains;
    for (std::size_t index = 0; index < std::min(baseline.size(), other.size()); ++index) {
        const double quotient = other[index].value / baseline[index].value;
        gains.samples.push_back(
            {.value = lowerIsBetter ? 1 / quotient : quotient, .round = other[index].round});
    }
    gains.value = median(valuesOf(gains.samples));
    if (const auto scatter = scatterBetweenRounds(gains.samples))
        return ratioWithin(*gains.value, *scatter);
    return {*gains.value, rangeOf(gains), rangeOf(gains), false};
}

double lossOf(double ratio, bool lowerIsBetter) {
    return lowerIsBetter ? 1 / ratio - 1 : 1 - ratio;
}

GateOutcome judgeLoss(const Ratio& ratio, double limit, bool lowerIsBetter) {
    // A loss of exactly the limit passes, however it was rounded.
    const double least = (lowerIsBetter ? 1 / (1 + limit) : std::max(1 - limit, 0.0)) - 1e-9;
    if (ratio.value >= least)
        return ratio.interval.low >= least * std::abs(least) ? GateOutcome::Passed : GateOutcome::CannotJudge;
    return ratio.widest.high < least ? GateOutcome::Slower : GateOutcome::CannotJudge;
}

} // namespace clgauge
