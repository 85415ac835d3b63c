#include "analysis/compare/slowdown_check.h"

#include "analysis/compare/comparison_columns.h"
#include "analysis/compare/comparison_flags.h"
#include "analysis/compare/comparison_judgement.h"
#include "kernel/launch/launch_conditions.h"
#include "model/device_name.h"
#include "rules/cpu_share.h"
#include "rules/result_selection.h"
#include "rules/rounds.h"
#include "rules/statistics.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

constexpr const char* measureBaselineAgain = "If the difference is meant, measure the baseline again.";

bool wasBusy(const Result& result) {
    return hasMark(result, Mark::Busy);
}

/// The largest factor between two rounds of this figure. On a processor, what disturbed one of its own
/// figures may have lasted through all the rounds of another, so those count too.
double swingOf(const Measurement& side) {
    double swing = 1;
    for (const Result& result : side.run.results) {
        const bool beside = isCpuDevice(side.device) && result.headline && result.device == side.device.id &&
                            !dependsOnHost({side.run, side.device, result});
        if (&result != &side.result && !beside)
            continue;
        if (const std::vector<double> rounds = roundMedians(result.samples);
            !rounds.empty() && std::ranges::min(rounds) > 0)
            swing = std::max(swing, std::ranges::max(rounds) / std::ranges::min(rounds));
    }
    return swing;
}

/// Tuning takes a few trials of each shape and size, and on a processor a disturbance can decide them.
bool tunedByChance(const Measurement& baseline, const Measurement& later) {
    return isCpuDevice(later.device) && modelName(baseline.device) == modelName(later.device) &&
           !isUserKernel(later.run, later.result.benchmark) &&
           later.result.localSizeChoice != LocalSizeChoice::Sweep &&
           (baseline.result.parameters != later.result.parameters ||
            (later.result.localSizeChoice == LocalSizeChoice::Auto &&
             baseline.result.localSize != later.result.localSize));
}

/// Of a cell with a ratio. The gate never calls slower what the table does not.
GateOutcome speedOutcome(const FigureCell& cell, const Measurement& baseline, const Measurement& later,
                         double limit) {
    const bool lowerIsBetter = findBenchmark(later.run, later.result.benchmark)->lowerIsBetter;
    const Ratio& ratio = cell.ratio.value();
    const GateOutcome outcome = judgeLoss(ratio, limit, lowerIsBetter);
    if (outcome != GateOutcome::Slower)
        return outcome;
    if (cell.judgement != Judgement::Slower || tunedByChance(baseline, later))
        return GateOutcome::CannotJudge;
    if (!dependsOnHost(later) && !isCpuDevice(later.device))
        return outcome;
    // Where the system places a driver's threads can cost a little for a whole run, or half for many rounds
    // on end. So the loss has to be clear, and to remain so without the largest swing that either run has
    // seen.
    const double best =
        std::max(ratio.widest.high, ratio.value * std::max(swingOf(baseline), swingOf(later)));
    return lossOf(best, lowerIsBetter) > clearLoss(limit) ? outcome : GateOutcome::CannotJudge;
}

/// "between 2.0% faster and 12% slower".
std::string rangeOfChange(Interval ratio, bool lowerIsBetter) {
    const auto change = [&](double end) {
        return end > 1 ? formatPercent(end - 1) + " faster"
                       : formatPercent(lossOf(end, lowerIsBetter)) + " slower";
    };
    return fmt::format("between {} and {}", change(ratio.high), change(ratio.low));
}

std::string adviceOnNoise(const Measurement& baseline, const Measurement& later) {
    const auto before = scatterBetweenRounds(baseline.result.samples);
    const auto after = scatterBetweenRounds(later.result.samples);
    if (!before || !after)
        return fmt::format("{} has no rounds to show how far a repeat would differ. Measure it again.",
                           before ? "The later run" : "The baseline");
    if (isUserKernel(later.run, later.result.benchmark))
        return "Time both kernels in turns, with \"clgauge kernel NEW.cl --against OLD.cl\".";
    if (tunedByChance(baseline, later))
        return "Tuning chose another shape or local size in each run, which noise can do. Measure both again "
               "on a quiet machine.";
    if (before->error > after->error)
        return "The baseline itself is noisy. Measure it again on a quiet machine with --budget 30, raise "
               "the "
               "limit, or name the figures that matter with --benchmark.";
    return "Give noisy figures more rounds: \"clgauge run --against\" measures them again for as long as its "
           "--budget allows.";
}

std::string adviceOnMismatch(const Measurement& baseline, const Measurement& later) {
    if (wasBusy(later.result))
        return "Measure again while no other program uses the device.";
    if (wasBusy(baseline.result))
        return "Measure the baseline again while no other program uses the device.";
    return mismatchOf(baseline, later).otherCores ? "Give both runs the same cores." : measureBaselineAgain;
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

/// One later device against its baseline.
class ColumnCheck {
public:
    ColumnCheck(SlowdownCheck& check, const Comparison& comparison, std::size_t index)
        : check_(check), rows_(comparison.rows), index_(index), column_(comparison.columns[index]),
          baseline_(comparison.columns[column_.against]), again_(measuredAgain(baseline_, column_)),
          busy_(std::ranges::any_of(rows_, [&](const FigureRow& row) {
              return row.cells[index].result && wasBusy(*row.cells[index].result);
          })) {}

    void run() {
        const std::size_t before = check_.judged + check_.doubts.size() + check_.failures.size();
        for (const FigureRow& row : rows_)
            checkRow(row);
        if (check_.judged + check_.doubts.size() + check_.failures.size() == before)
            check_.doubts.push_back(
                {fmt::format("{} has no figure that can be set against {}.", column_.title, baseline_.title),
                 "Measure the same benchmarks in both runs."});
        else if (leftOut_ > 0)
            check_.cautions.push_back(fmt::format("{} did not run {} of the baseline.", column_.title,
                                                  formatCount(leftOut_, "benchmark")));
    }

private:
    Measurement earlier(const FigureRow& row) const {
        return {*baseline_.run, *baseline_.device, *row.cells[column_.against].result};
    }
    Measurement later(const FigureRow& row) const {
        return {*column_.run, *column_.device, *row.cells[index_].result};
    }
    std::string about(const FigureRow& row, const std::string& what) const {
        return fmt::format("{} on {}: {}.", row.title, column_.title, what);
    }
    void say(bool fails, const FigureRow& row, const std::string& what) {
        (fails ? check_.failures : check_.cautions).push_back(about(row, what));
    }

    std::string noteOn(const FigureRow& row) const {
        const FigureCell& cell = row.cells[index_];
        const std::string remarks =
            cell.marks + (cell.marks.empty() || cell.note.empty() ? "" : "; ") + cell.note;
        return remarks.empty() ? "" : " (" + remarks + ')';
    }
    std::string figuresOf(const FigureRow& row) const {
        return fmt::format("{} against {}{}", row.cells[index_].figure, row.cells[column_.against].figure,
                           noteOn(row));
    }

    void checkRow(const FigureRow& row) {
        const FigureCell& cell = row.cells[index_];
        const FigureCell& before = row.cells[column_.against];
        const bool hadFigure = before.judgement == Judgement::Baseline;
        const std::string broke = cell.result && before.result ? howItBroke(earlier(row), later(row)) : "";
        if (!broke.empty())
            say(again_ || !cell.ratio, row,
                fmt::format("the kernel {}: {}", again_ ? "broke" : "differs", broke));
        if (cell.ratio) {
            checkSpeed(row);
        } else if (cell.judgement == Judgement::NotComparable) {
            if (broke.empty())
                explainMismatch(row);
        } else if (cell.result && isBroken(*cell.result)) {
            say(!before.result || !isBroken(*before.result), row, figuresOf(row));
        } else if (hadFigure && (cell.result || wasPlanned(*column_.run, row.key))) {
            // Another model may well lack a feature.
            say(again_ || !cell.result || cell.result->status != Status::Skipped, row, figuresOf(row));
        } else if (hadFigure) {
            ++leftOut_;
        }
    }

    void explainMismatch(const FigureRow& row) {
        const std::string what = "not comparable" + noteOn(row);
        // To be stopped midway is to lose the figure, as to be stopped before the start is.
        if (isBroken(later(row).result) ||
            (hasMark(later(row).result, Mark::Partial) && !hasMark(earlier(row).result, Mark::Partial)))
            say(true, row, what);
        else
            check_.doubts.push_back({about(row, what), adviceOnMismatch(earlier(row), later(row))});
    }

    void checkSpeed(const FigureRow& row) {
        ++check_.judged;
        const FigureCell& cell = row.cells[index_];
        const Ratio& ratio = cell.ratio.value();
        const GateOutcome outcome = speedOutcome(cell, earlier(row), later(row), check_.limit);
        const std::string range =
            fmt::format("{}, which is {}", figuresOf(row), rangeOfChange(ratio.interval, row.lowerIsBetter));
        const std::string loss = fmt::format("{}, {}", cell.verdict, figuresOf(row));
        if (outcome == GateOutcome::Passed) {
            if (lossOf(ratio.interval.low, row.lowerIsBetter) > check_.limit + 1e-9 ||
                !isSound(later(row).result) || !isSound(earlier(row).result))
                say(false, row, range);
        } else if (mismatchOf(earlier(row), later(row)).otherMachine) {
            check_.doubts.push_back({about(row, range), "Measure the baseline on the same machine."});
        } else if (outcome == GateOutcome::CannotJudge) {
            check_.doubts.push_back({about(row, range), adviceOnNoise(earlier(row), later(row))});
        } else if (busy_) {
            // A program that was seen beside some figures may have been missed beside others.
            check_.doubts.push_back({about(row, loss + ", but the device was busy during that run"),
                                     "Measure again while no other program uses the device."});
        } else {
            say(true, row, loss);
        }
    }

    SlowdownCheck& check_;
    const FigureRows& rows_;
    std::size_t index_;
    const ComparisonColumn& column_;
    const ComparisonColumn& baseline_;
    bool again_;
    bool busy_;
    std::size_t leftOut_ = 0;
};

void checkLaterRun(SlowdownCheck& check, const Comparison& comparison, std::size_t source) {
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
            ColumnCheck(check, comparison, index).run();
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

Comparison eachAgainstItself(const Comparison& comparison) {
    std::vector<Pick> picks = mapped(comparison.columns, [](const ComparisonColumn& column) {
        return Pick{column.source, column.device->id};
    });
    if (!picks.empty()) {
        const auto baseline = picks.begin() + static_cast<std::ptrdiff_t>(comparison.columns.front().against);
        std::rotate(picks.begin(), baseline, baseline + 1);
    }
    return compare(comparison.sources, picks);
}

} // namespace

GateOutcome SlowdownCheck::outcome() const {
    return !failures.empty() ? GateOutcome::Slower
           : doubts.empty()  ? GateOutcome::Passed
                             : GateOutcome::CannotJudge;
}

std::string SlowdownCheck::headline() const {
    if (outcome() == GateOutcome::Passed)
        return fmt::format("Passed: nothing measured slower by more than {:g}% ({} compared)", 100 * limit,
                           formatCount(judged, "figure"));
    return fmt::format("{}, with a limit of {:g}%",
                       outcome() == GateOutcome::Slower ? "Failed" : "Cannot judge", 100 * limit);
}

SlowdownCheck checkSlowdown(const Comparison& chosen, double limit) {
    const Comparison comparison = eachAgainstItself(chosen);
    const std::vector<std::size_t> sources = mapped(comparison.columns, &ComparisonColumn::source);
    SlowdownCheck check{limit};
    for (std::size_t source = 0; source < comparison.sources.size(); ++source) {
        if (!contains(sources, source))
            check.failures.push_back(comparison.sources[source].label + " has no device to compare.");
        else if (comparison.sources.size() == 1 || source != comparison.columns.front().source)
            checkLaterRun(check, comparison, source);
    }
    if (check.judged == 0 && check.outcome() == GateOutcome::Passed)
        check.doubts.push_back(
            {"There is nothing to compare.", "Give two runs that measured the same benchmarks."});
    return check;
}

bool worthMeasuringAgain(const Measurement& baseline, const Measurement& later, double limit) {
    if (!baseline.result.value || !later.result.value || wasBusy(baseline.result))
        return false;
    const bool lowerIsBetter = findBenchmark(later.run, later.result.benchmark)->lowerIsBetter;
    FigureCell cell;
    judge(cell, baseline, later, lowerIsBetter);
    if (!cell.ratio)
        return wasBusy(later.result);
    const GateOutcome outcome = speedOutcome(cell, baseline, later, limit);
    // A loss counts once it has outlasted the rounds of the process that first showed it.
    return outcome == GateOutcome::CannotJudge ||
           (outcome == GateOutcome::Slower &&
            roundCount(later.result) < mostRoundsUnasked + fewestRoundsForScatter);
}

} // namespace clgauge
