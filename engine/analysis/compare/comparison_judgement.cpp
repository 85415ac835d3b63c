#include "analysis/compare/comparison_judgement.h"

#include "analysis/compare/comparison_flags.h"
#include "analysis/results/run_noise.h"
#include "text/figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

/// An interval that holds 1 and stays within this factor of it rules out a difference that matters.
constexpr double negligibleRatio = 1.05;

/// How far the true figure may lie below and above the measured one, as logarithms of a factor.
Interval doubtOf(const Measurement& side) {
    const double value = *side.result.value;
    const Interval samples = side.result.interval.value_or(Interval{value, value});
    const double betweenRuns = spreadBetweenRuns(side.run, side.device, side.result);
    constexpr double widest = 1000;
    return {std::hypot(std::log(std::clamp(samples.low / value, 1 / widest, 1.0)), betweenRuns),
            std::hypot(std::log(std::clamp(samples.high / value, 1.0, widest)), betweenRuns)};
}

Ratio ratioOf(const Measurement& above, const Measurement& below, double furtherDoubt) {
    const double ratio = *above.result.value / *below.result.value;
    // A run that meets a copy of itself is one measurement, not two.
    if (ratio == 1 && !above.result.samples.empty() && above.result.samples == below.result.samples)
        return {1, {1, 1}};
    const Interval top = doubtOf(above);
    const Interval bottom = doubtOf(below);
    return {ratio,
            {ratio / std::exp(std::hypot(top.low, bottom.high, furtherDoubt)),
             ratio * std::exp(std::hypot(top.high, bottom.low, furtherDoubt))}};
}

Judgement judgementOf(Interval ratio) {
    if (ratio.low > 1)
        return Judgement::Faster;
    if (ratio.high < 1)
        return Judgement::Slower;
    return ratio.low > 1 / negligibleRatio && ratio.high < negligibleRatio ? Judgement::Same
                                                                           : Judgement::CannotTell;
}

void wordVerdict(FigureCell& cell, double ratio, bool lowerIsBetter) {
    const bool faster = cell.judgement == Judgement::Faster;
    if (!faster && cell.judgement != Judgement::Slower) {
        cell.verdict = cell.judgement == Judgement::Same ? "same" : "cannot tell";
        return;
    }
    const double factor = faster ? ratio : 1 / ratio;
    // Percentages of large changes are easily misread.
    cell.byFactor = factor >= 1.5;
    cell.change = cell.byFactor ? formatRatio(factor) + "×"
                                : formatPercent(faster ? ratio - 1 : lossOf(ratio, lowerIsBetter));
    cell.verdict = cell.change + (faster ? " faster" : " slower");
}

} // namespace

double lossOf(double ratio, bool lowerIsBetter) {
    return lowerIsBetter ? 1 / ratio - 1 : 1 - ratio;
}

std::optional<Ratio> overallRatio(const Comparison& comparison, std::size_t column) {
    double count = 0;
    double logarithms = 0;
    double variances = 0;
    for (const FigureRow& row : comparison.rows) {
        if (const std::optional<Ratio>& ratio = row.cells[column].ratio) {
            count += 1;
            logarithms += std::log(ratio->value);
            variances += std::pow(std::log(ratio->interval.high / ratio->interval.low) / 2, 2);
        }
    }
    if (count < 3)
        return std::nullopt;
    const double mean = logarithms / count;
    const double reach = std::sqrt(variances / count * (sharedNoise + (1 - sharedNoise) / count));
    return Ratio{std::exp(mean), {std::exp(mean - reach), std::exp(mean + reach)}};
}

void judge(FigureCell& cell, const Measurement& baseline, const Measurement& other, bool lowerIsBetter) {
    Mismatch mismatch = mismatchOf(baseline, other);
    cell.flags = std::move(mismatch.flags);
    std::string lines;
    if (mismatch.comparable) {
        const double further = mismatch.otherMachine ? spreadBetweenMachines : 0;
        const Ratio ratio =
            lowerIsBetter ? ratioOf(baseline, other, further) : ratioOf(other, baseline, further);
        cell.ratio = ratio;
        cell.judgement = judgementOf(ratio.interval);
        cell.ratioText = formatRatio(ratio.value) + "×";
        wordVerdict(cell, ratio.value, lowerIsBetter);
        lines = fmt::format("{} the baseline's speed ({}): {}\n", cell.ratioText,
                            formatRatioInterval(ratio.interval), cell.verdict);
    } else {
        cell.judgement = Judgement::NotComparable;
        cell.verdict = "not comparable";
        // A bar would compare it all the same.
        cell.bar = 0;
    }
    for (const Flag& flag : cell.flags) {
        cell.note += (cell.note.empty() ? "" : ", ") + flag.brief;
        lines += flag.message + '\n';
    }
    cell.detail.insert(0, lines);
}

} // namespace clgauge
