#include "analysis/compare/comparison_judgement.h"

#include "analysis/compare/comparison_flags.h"
#include "analysis/results/run_noise.h"
#include "kernel/launch/launch_conditions.h"
#include "model/names.h"
#include "rules/result_selection.h"
#include "rules/trust.h"
#include "text/figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace clgauge {
namespace {

std::vector<const Result*> launchesBeside(const Measurement& side) {
    return resultsOf(side.run, side.device, {side.result.benchmark, side.result.queue});
}

bool hasSums(const Result& result) {
    return !result.sums.empty() && trustOf(result) > Trust::Unrepeatable;
}

// An output may be meant to depend on the local size, so another size is held to it only once two have
// agreed.
const Result* yardstick(const Measurement& baseline, const Result& later) {
    if (!hasSums(later))
        return nullptr;
    const std::vector<const Result*> launches = launchesBeside(baseline);
    const Result& headline = baseline.result;
    const bool sameSize = headline.localSize == later.localSize;
    const bool atAnySize =
        !outputInDoubt(headline) && std::ranges::any_of(launches, [&](const Result* other) {
            return other->answer == headline.answer && other->localSize != headline.localSize;
        });
    const Result* like = atAnySize ? &headline : likeLaunch(baseline, later);
    like = !like && sameSize ? &headline : like;
    return like && hasSums(*like) ? like : nullptr;
}

double toleranceOfRun(const Run& run) {
    return run.plan && run.plan->kernel ? run.plan->kernel->setup.tolerance : 0;
}

// Outputs that agree element by element always have sums that agree.
std::vector<std::string> changedOutputs(const Result& one, const Result& other, double tolerance) {
    constexpr double roundingOfSums = 1e-9;
    std::set<std::string> changed;
    for (const auto& [own, others] : {std::pair(&one.sums, &other.sums), std::pair(&other.sums, &one.sums)}) {
        for (const auto& [name, sum] : *own) {
            const OutputSum second = others->contains(name) ? others->at(name) : OutputSum{};
            if (std::abs(sum.sum - second.sum) > (tolerance + roundingOfSums) * (sum.scale + second.scale))
                changed.insert(name);
        }
    }
    return {changed.begin(), changed.end()};
}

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

const Result* likeLaunch(const Measurement& baseline, const Result& other) {
    std::vector<const Result*> like = launchesBeside(baseline);
    std::erase_if(like, [&](const Result* result) {
        return result->localSize != other.localSize || definesOf(*result) != definesOf(other);
    });
    return like.empty() ? nullptr : &bestOf(baseline.run, like);
}

std::string outputChange(const Measurement& baseline, const Measurement& later) {
    const Result* before = yardstick(baseline, later.result);
    if (!before)
        return {};
    const std::vector<std::string> changed = changedOutputs(
        *before, later.result, std::max(toleranceOfRun(baseline.run), toleranceOfRun(later.run)));
    if (changed.empty())
        return {};
    const bool otherShare = std::ranges::any_of(before->written, [&](const auto& output) {
        const auto now = later.result.written.find(output.first);
        return now != later.result.written.end() &&
               std::abs(now->second - output.second) > 0.1 * output.second;
    });
    return otherShare ? fmt::format("it wrote {}, where the baseline wrote {}", formatWritten(later.result),
                                    formatWritten(*before))
                      : "it gives another output in " + formatList(changed);
}

std::string breakage(const Measurement& baseline, const Measurement& later) {
    const Result* like = likeLaunch(baseline, later.result);
    const Result& before = later.result.headline || !like ? baseline.result : *like;
    if (!before.value || trustOf(before) == Trust::Idle)
        return {};
    if (wentWrong(later.result.status))
        return fmt::format("its status is {}", nameOf(later.result.status));
    const bool worse = outputInDoubt(later.result) && trustOf(later.result) < trustOf(before);
    // Whatever the other sizes do, an output that is still the baseline's has not broken.
    if (yardstick(baseline, later.result) && !isBroken(before) && (worse || later.result.headline))
        return outputChange(baseline, later);
    return worse ? std::string(doubtAbout(later.result)) : "";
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
