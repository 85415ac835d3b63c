#include "analysis/compare/slowdown_check.h"

#include "analysis/compare/comparison_columns.h"
#include "analysis/compare/comparison_flags.h"
#include "analysis/compare/comparison_judgement.h"
#include "kernel/launch/launch_conditions.h"
#include "rules/result_selection.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

/// A loss of exactly the tolerance passes, however it was rounded.
bool beyond(double loss, double tolerance) {
    return loss > tolerance + 1e-9;
}

bool wasPlanned(const Run& run, const RowKey& row) {
    const std::vector<Case> cases = run.plan ? casesOf(*run.plan, run.benchmarks) : std::vector<Case>{};
    return std::ranges::any_of(
        cases, [&](const Case& one) { return one.benchmark == row.benchmark && one.queue == row.queue; });
}

/// How a user's kernel has broken since the baseline, at its best local size or at any other; else empty.
std::string howItBroke(const Measurement& baseline, const Measurement& later) {
    if (!isUserKernel(later.run, later.result.benchmark) || !baseline.result.value || !later.result.value)
        return {};
    if (!mismatchOf(baseline, later).sameWork)
        return isBroken(later.result) && !isBroken(baseline.result) ? std::string(doubtAbout(later.result))
                                                                    : "";
    if (std::string how = breakage(baseline, later); !how.empty())
        return how;
    for (const Result* result :
         resultsOf(later.run, later.device, {later.result.benchmark, later.result.queue})) {
        const Result* before = likeLaunch(baseline, *result);
        const std::string how =
            before && isSound(*before) ? breakage(baseline, {later.run, later.device, *result}) : "";
        if (!how.empty())
            return fmt::format("with {}, {}", launchName(*result), how);
    }
    return {};
}

void checkColumn(SlowdownCheck& check, const Comparison& comparison, std::size_t index, double tolerance) {
    const ComparisonColumn& column = comparison.columns[index];
    const ComparisonColumn& baseline = comparison.columns[column.against];
    const bool again = measuredAgain(baseline, column);
    const std::size_t failedBefore = check.failures.size();
    std::size_t judged = 0;
    std::size_t leftOut = 0;
    for (const FigureRow& row : comparison.rows) {
        const FigureCell& cell = row.cells[index];
        const FigureCell& before = row.cells[column.against];
        const auto say = [&](bool fails, const std::string& what) {
            (fails ? check.failures : check.cautions)
                .push_back(fmt::format("{} on {}: {}", row.title, column.title, what));
        };
        const std::string change = fmt::format("{} against {}", cell.figure, before.figure);
        const std::string remarks =
            cell.marks + (cell.marks.empty() || cell.note.empty() ? "" : "; ") + cell.note;
        const std::string note = remarks.empty() ? "" : " (" + remarks + ')';
        const bool hadFigure = before.judgement == Judgement::Baseline;
        const std::string broke = cell.result && before.result
                                      ? howItBroke({*baseline.run, *baseline.device, *before.result},
                                                   {*column.run, *column.device, *cell.result})
                                      : "";
        if (!broke.empty())
            say(again || !cell.ratio, fmt::format("the kernel {}: {}.", again ? "broke" : "differs", broke));
        if (cell.ratio) {
            ++judged;
            const double loss = lossOf(cell.ratio->value, row.lowerIsBetter);
            if (beyond(loss, tolerance) && cell.judgement == Judgement::Slower)
                say(true, fmt::format("{}, {}{}.", cell.verdict, change, note));
            else if (beyond(loss, tolerance))
                say(false, fmt::format("{}{}, which noise could explain.", change, note));
            else if (!isSound(*cell.result) || !isSound(*before.result))
                say(false, change + note + '.');
        } else if (cell.judgement == Judgement::NotComparable) {
            // To be stopped midway is to lose the figure, as to be stopped before the start is.
            const bool lost = hasMark(*cell.result, Mark::Partial) && !hasMark(*before.result, Mark::Partial);
            if (broke.empty())
                say(lost, fmt::format("not comparable{}.", note));
        } else if (cell.result && isBroken(*cell.result)) {
            say(!before.result || !isBroken(*before.result), change + note + '.');
        } else if (hadFigure && (cell.result || wasPlanned(*column.run, row.key))) {
            // Another model may well lack a feature.
            say(again || !cell.result || cell.result->status != Status::Skipped, change + note + '.');
        } else if (hadFigure) {
            ++leftOut;
        }
    }
    check.judged += judged;
    // On a noisy device, a loss that no figure proves can still show in all of them together.
    if (const std::optional<Ratio>& overall = column.overall; check.failures.size() == failedBefore &&
                                                              overall && overall->interval.high < 1 &&
                                                              beyond(1 - overall->value, tolerance))
        check.failures.push_back(fmt::format("{}: {} slower overall, by the geometric mean of {}.",
                                             column.title, formatPercent(1 - overall->value),
                                             formatCount(judged, "figure")));
    if (judged == 0)
        check.failures.push_back(
            fmt::format("{} has no figure that can be set against {}.", column.title, baseline.title));
    else if (leftOut > 0)
        check.cautions.push_back(fmt::format("{} did not run {} of the baseline.", column.title,
                                             formatCount(leftOut, "benchmark")));
}

void checkLaterRun(SlowdownCheck& check, const Comparison& comparison, std::size_t source, double tolerance) {
    const std::vector<ComparisonColumn>& columns = comparison.columns;
    const auto paired = [&](const ComparisonColumn& column) {
        return column.source == source && measuredAgain(columns[column.against], column);
    };
    // Where the runs share no device, the user means one device against another.
    const bool byDevice = std::ranges::any_of(columns, paired);
    const Source& later = comparison.sources[source];
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const ComparisonColumn& column = columns[index];
        const auto follows = [&](const ComparisonColumn& other) {
            return paired(other) && other.against == index;
        };
        if (column.source == source && !comparison.isBaseline(index) && (!byDevice || paired(column))) {
            checkColumn(check, comparison, index, tolerance);
        } else if (byDevice && column.source == source) {
            check.cautions.push_back(column.title + " is not in the first run.");
        } else if (byDevice && column.source == columns.front().source &&
                   std::ranges::none_of(columns, follows)) {
            const std::optional<Plan>& plan = later.run->plan;
            const bool leftOut = findDevice(*later.run, column.device->id) && plan &&
                                 !contains(plan->devices, column.device->id);
            (leftOut ? check.cautions : check.failures)
                .push_back(fmt::format("{} {} {}.", column.name,
                                       leftOut ? "was not measured in" : "is missing from", later.label));
        }
    }
}

} // namespace

SlowdownCheck checkSlowdown(const Comparison& comparison, double tolerance) {
    const std::vector<std::size_t> sources = mapped(comparison.columns, &ComparisonColumn::source);
    SlowdownCheck check;
    for (std::size_t source = 0; source < comparison.sources.size(); ++source) {
        if (!contains(sources, source))
            check.failures.push_back(comparison.sources[source].label + " has no device to compare.");
        else if (comparison.sources.size() == 1 || source != comparison.columns.front().source)
            checkLaterRun(check, comparison, source, tolerance);
    }
    if (check.judged == 0 && check.failures.empty())
        check.failures.emplace_back("There is nothing to compare.");
    return check;
}

} // namespace clgauge
