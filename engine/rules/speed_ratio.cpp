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

/// How far a repeat may lie from a figure, as logarithms: as far as all but this share of its samples on
/// either side, or as its interval.
Interval reachOfSamples(const Result& result, double share) {
    const double value = result.value.value();
    Interval range = result.interval.value_or(Interval{value, value});
    if (const std::vector<double> values = valuesOf(result.samples); !values.empty())
        range = {std::min(range.low, percentile(values, share)),
                 std::max(range.high, percentile(values, 1 - share))};
    constexpr double widestFactor = 1000;
    return {std::log(std::clamp(range.low / value, 1 / widestFactor, 1.0)),
            std::log(std::clamp(range.high / value, 1.0, widestFactor))};
}

Ratio ratioWithoutRounds(const Result& above, const Result& below) {
    const double value = above.value.value() / below.value.value();
    const auto within = [&](double share) {
        const Interval top = reachOfSamples(above, share);
        const Interval bottom = reachOfSamples(below, share);
        return Interval{value / std::exp(std::hypot(top.low, bottom.high)),
                        value * std::exp(std::hypot(top.high, bottom.low))};
    };
    return {value, within(0.25), within(0.1), false};
}

} // namespace

Ratio ratioBetween(const Result& baseline, const Result& other, bool lowerIsBetter) {
    const Result& above = lowerIsBetter ? baseline : other;
    const Result& below = lowerIsBetter ? other : baseline;
    const auto top = scatterBetweenRounds(above.samples);
    const auto bottom = scatterBetweenRounds(below.samples);
    return top && bottom ? ratioWithin(above.value.value() / below.value.value(), *top + *bottom)
                         : ratioWithoutRounds(above, below);
}

Ratio pairedRatio(std::span<const Sample> baseline, std::span<const Sample> other, bool lowerIsBetter) {
    Result gains;
    for (std::size_t index = 0; index < std::min(baseline.size(), other.size()); ++index) {
        const double quotient = other[index].value / baseline[index].value;
        gains.samples.push_back(
            {.value = lowerIsBetter ? 1 / quotient : quotient, .round = other[index].round});
    }
    const Estimate found = estimate(valuesOf(gains.samples));
    if (const auto scatter = scatterBetweenRounds(gains.samples))
        return ratioWithin(found.median, *scatter);
    gains.value = found.median;
    gains.interval = found.interval;
    return ratioWithoutRounds(gains, {.value = 1});
}

double lossOf(double ratio, bool lowerIsBetter) {
    return lowerIsBetter ? 1 / ratio - 1 : 1 - ratio;
}

double clearLoss(double limit) {
    return limit + std::min(limit, 0.1);
}

GateOutcome judgeLoss(const Ratio& ratio, double limit, bool lowerIsBetter) {
    // A loss of exactly the limit passes, however it was rounded.
    constexpr double rounding = 1e-9;
    const auto loss = [&](double speed) { return lossOf(speed, lowerIsBetter); };
    // No number of rounds could tell a loss just within the limit from one just beyond. So the measured loss
    // has to keep the limit, and its interval only has to rule out a clear loss.
    if (loss(ratio.value) <= limit + rounding)
        return loss(ratio.interval.low) <= clearLoss(limit) + rounding ? GateOutcome::Passed
                                                                       : GateOutcome::CannotJudge;
    const bool clear = ratio.repeated || loss(ratio.value) >= clearLoss(limit) - rounding;
    return clear && loss(ratio.widest.high) > limit ? GateOutcome::Slower : GateOutcome::CannotJudge;
}

} // namespace clgauge
