#include "analysis/compare/comparison_judgement.h"

#include "analysis/compare/comparison_flags.h"
#include "kernel/launch/launch_conditions.h"
#include "model/names.h"
#include "rules/cpu_share.h"
#include "rules/result_selection.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/lists.h"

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
        !outputInDoubt(headline) &&
        !contains(mapped(headline.checks, [](auto& entry) { return entry.second; }), OutputCheck::Sum) &&
        std::ranges::any_of(launches, [&](const Result* other) {
            return other->answer == headline.answer && other->localSize != headline.localSize;
        });
    const Result* like = atAnySize ? &headline : likeLaunch(baseline, later);
    like = !like && sameSize ? &headline : like;
    return like && hasSums(*like) ? like : nullptr;
}

double toleranceOfRun(const Run& run) {
    return run.plan && run.plan->kernel ? run.plan->kernel->setup.tolerance : 0;
}

bool variesByDesign(const Result& result, const std::string& output) {
    const auto check = result.checks.find(output);
    return check != result.checks.end() &&
           (check->second == OutputCheck::Sorted || check->second == OutputCheck::Ignore);
}

// Outputs that agree element by element always have sums that agree.
std::vector<std::string> changedOutputs(const Result& one, const Result& other, double tolerance) {
    constexpr double roundingOfSums = 1e-9;
    std::set<std::string> changed;
    for (const auto& [own, others] : {std::pair(&one.sums, &other.sums), std::pair(&other.sums, &one.sums)}) {
        for (const auto& [name, sum] : *own) {
            if (variesByDesign(one, name) || variesByDesign(other, name))
                continue;
            const OutputSum second = others->contains(name) ? others->at(name) : OutputSum{};
            if (std::abs(sum.sum - second.sum) > (tolerance + roundingOfSums) * (sum.scale + second.scale))
                changed.insert(name);
        }
    }
    return {changed.begin(), changed.end()};
}

/// An interval that stays within this factor of 1 rules out a difference that matters.
constexpr double negligibleRatio = 1.05;
/// Rounds can agree so closely that any two runs would differ.
constexpr double leastChange = 0.01;
/// From here on a change is given as a factor, since percentages of large changes are easily misread.
constexpr double largeRatio = 1.5;

Ratio ratioOf(const Measurement& baseline, const Measurement& other, bool lowerIsBetter) {
    // A run that meets a copy of itself is one measurement, not two.
    if (baseline.result.value == other.result.value && !other.result.samples.empty() &&
        baseline.result.samples == other.result.samples)
        return {1, {1, 1}, {1, 1}};
    return ratioBetween(baseline.result, other.result, lowerIsBetter);
}

Judgement judgementOf(const Ratio& ratio, bool onProcessor) {
    const Interval& interval = ratio.interval;
    if ((ratio.widest.low <= 1 && ratio.widest.high >= 1) || std::abs(ratio.value - 1) < leastChange)
        return interval.low > 1 / negligibleRatio && interval.high < negligibleRatio ? Judgement::Same
                                                                                     : Judgement::CannotTell;
    // Without rounds nothing says how far a repeat would differ, or what else a processor was doing.
    const double factor = std::max(ratio.value, 1 / ratio.value);
    if (!ratio.repeated && factor < (onProcessor ? largeRatio : negligibleRatio))
        return Judgement::CannotTell;
    return ratio.value > 1 ? Judgement::Faster : Judgement::Slower;
}

void wordVerdict(FigureCell& cell, double ratio, bool lowerIsBetter) {
    const bool faster = cell.judgement == Judgement::Faster;
    if (!faster && cell.judgement != Judgement::Slower) {
        cell.verdict = cell.judgement == Judgement::Same ? "same" : "cannot tell";
        return;
    }
    const double factor = faster ? ratio : 1 / ratio;
    cell.byFactor = factor >= largeRatio;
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

// The figures of a run share its machine's state, so their doubts are not taken to cancel.
std::optional<Ratio> overallRatio(const Comparison& comparison, std::size_t column) {
    std::vector<Ratio> ratios;
    for (const FigureRow& row : comparison.rows) {
        if (const std::optional<Ratio>& ratio = row.cells[column].ratio)
            ratios.push_back(*ratio);
    }
    if (ratios.size() < 3)
        return std::nullopt;
    const auto mean = [&](const auto& part) {
        double logarithms = 0;
        for (const Ratio& ratio : ratios)
            logarithms += std::log(part(ratio));
        return std::exp(logarithms / static_cast<double>(ratios.size()));
    };
    return Ratio{mean([](const Ratio& one) { return one.value; }),
                 {mean([](const Ratio& one) { return one.interval.low; }),
                  mean([](const Ratio& one) { return one.interval.high; })},
                 {mean([](const Ratio& one) { return one.widest.low; }),
                  mean([](const Ratio& one) { return one.widest.high; })},
                 std::ranges::all_of(ratios, &Ratio::repeated)};
}

void judge(FigureCell& cell, const Measurement& baseline, const Measurement& other, bool lowerIsBetter) {
    Mismatch mismatch = mismatchOf(baseline, other);
    cell.flags = std::move(mismatch.flags);
    std::string lines;
    if (mismatch.comparable) {
        const Ratio ratio = ratioOf(baseline, other, lowerIsBetter);
        cell.ratio = ratio;
        cell.judgement = judgementOf(ratio, isCpuDevice(other.device) || isCpuDevice(baseline.device));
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
