#include "analysis/slowdown_check.h"

#include "analysis/comparison_parts.h"
#include "analysis/format.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace clgauge {
namespace {

/// A loss of exactly the tolerance passes, however it was rounded.
bool beyond(double loss, double tolerance) {
    return loss > tolerance + 1e-9;
}

bool wasPlanned(const Run& run, const RowKey& row) {
    const std::vector<Case> cases = run.plan ? casesOf(*run.plan, run.benchmarks) : std::vector<Case>{};
    return std::any_of(cases.begin(), cases.end(), [&](const Case& one) {
        return one.benchmark == row.benchmark && one.queue == row.queue;
    });
}

void checkColumn(SlowdownCheck& check, const Comparison& comparison, std::size_t index, double tolerance) {
    const ComparisonColumn& column = comparison.columns[index];
    const bool again = measuredAgain(comparison.columns[column.against], column);
    const std::size_t failedBefore = check.failures.size();
    std::size_t judged = 0;
    std::size_t leftOut = 0;
    for (const ComparisonRow& row : comparison.rows) {
        const ComparisonCell& cell = row.cells[index];
        const ComparisonCell& before = row.cells[column.against];
        const auto say = [&](bool fails, const std::string& what) {
            (fails ? check.failures : check.cautions)
                .push_back(fmt::format("{} on {}: {}", row.title, column.title, what));
        };
        const std::string change = fmt::format("{} against {}", cell.figure, before.figure);
        const std::string note = cell.note.empty() ? "" : " (" + cell.note + ')';
        const bool hadFigure = before.judgement == Judgement::Baseline;
        if (cell.ratio) {
            ++judged;
            const double loss = lossOf(cell.ratio->value, row.lowerIsBetter);
            if (beyond(loss, tolerance) && cell.judgement == Judgement::Slower)
                say(true, fmt::format("{}, {}{}.", cell.verdict, change, note));
            else if (beyond(loss, tolerance))
                say(false, fmt::format("{}{}, which noise could explain.", change, note));
        } else if (cell.judgement == Judgement::NotComparable) {
            say(false, fmt::format("not comparable{}.", note));
        } else if (cell.result && wentWrong(cell.result->status)) {
            say(!before.result || !wentWrong(before.result->status), change + note + '.');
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
        check.failures.push_back(fmt::format("{} has no figure that can be set against {}.", column.title,
                                             comparison.columns[column.against].title));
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
    const bool byDevice = std::any_of(columns.begin(), columns.end(), paired);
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
                   std::none_of(columns.begin(), columns.end(), follows)) {
            const std::optional<Plan>& plan = later.run->plan;
            const bool leftOut =
                findDevice(*later.run, column.device->id) && plan &&
                std::count(plan->devices.begin(), plan->devices.end(), column.device->id) == 0;
            (leftOut ? check.cautions : check.failures)
                .push_back(fmt::format("{} {} {}.", column.name,
                                       leftOut ? "was not measured in" : "is missing from", later.label));
        }
    }
}

} // namespace

SlowdownCheck checkSlowdown(const Comparison& comparison, double tolerance) {
    std::set<std::size_t> sources;
    for (const ComparisonColumn& column : comparison.columns)
        sources.insert(column.source);
    SlowdownCheck check;
    for (std::size_t source = 0; source < comparison.sources.size(); ++source) {
        if (!sources.contains(source))
            check.failures.push_back(comparison.sources[source].label + " has no device to compare.");
        else if (comparison.sources.size() == 1 || source != comparison.columns.front().source)
            checkLaterRun(check, comparison, source, tolerance);
    }
    if (check.judged == 0 && check.failures.empty())
        check.failures.emplace_back("There is nothing to compare.");
    return check;
}

} // namespace clgauge
