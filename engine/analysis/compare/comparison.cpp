#include "analysis/compare/comparison.h"

#include "analysis/compare/comparison_columns.h"
#include "analysis/compare/comparison_judgement.h"
#include "analysis/compare/comparison_summary.h"
#include "analysis/results/results_table.h"
#include "command_lines/plan_command.h"
#include "rules/result_selection.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/lists.h"
#include "text/shell_word.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace clgauge {
namespace {

/// In the order of the catalogues, whichever run is first and whatever it leaves out.
void sortRows(Comparison& comparison) {
    std::map<std::string, std::size_t> ranks;
    for (const ComparisonColumn& column : comparison.columns) {
        for (const Benchmark& benchmark : column.run->benchmarks)
            ranks.emplace(benchmark.id, ranks.size());
    }
    std::map<std::string, std::size_t> groupRanks;
    for (const FigureRow& row : comparison.rows) {
        const std::size_t rank = ranks.emplace(row.key.benchmark, ranks.size()).first->second;
        std::size_t& least = groupRanks.emplace(row.group, rank).first->second;
        least = std::min(least, rank);
    }
    std::ranges::sort(comparison.rows, {}, [&](const FigureRow& row) {
        return std::tuple(groupRanks.at(row.group), ranks.at(row.key.benchmark), row.key.queue);
    });
}

/// The cases that any column has a headline for.
void gatherRows(Comparison& comparison) {
    FigureRows& rows = comparison.rows;
    for (const ComparisonColumn& column : comparison.columns) {
        for (const Result& result : column.run->results) {
            const RowKey key{result.benchmark, result.queue};
            if (result.headline && result.device == column.device->id &&
                std::ranges::count(rows, key, &FigureRow::key) == 0)
                rows.push_back(figureRow(*column.run, key));
        }
    }
    nameQueueModes(rows);
    sortRows(comparison);
}

void fillRow(const std::vector<ComparisonColumn>& columns, FigureRow& row) {
    for (const ComparisonColumn& column : columns) {
        const Result* headline = headlineOf(*column.run, *column.device, row.key);
        row.cells.push_back(headline ? figureCell(*column.run, *headline, column.colour)
                                     : FigureCell{.colour = column.colour, .figure = "not run"});
    }
    const auto measurement = [&](std::size_t column) {
        return Measurement{*columns[column].run, *columns[column].device, *row.cells[column].result};
    };
    for (std::size_t column = 0; column < columns.size(); ++column) {
        FigureCell& cell = row.cells[column];
        const std::size_t baseline = columns[column].against;
        if (!cell.measured())
            continue;
        cell.marks = marksInBrief(*cell.result);
        if (column == baseline) {
            cell.judgement = Judgement::Baseline;
            cell.verdict = "baseline";
        } else if (row.cells[baseline].measured()) {
            judge(cell, measurement(baseline), measurement(column), row.lowerIsBetter);
        }
    }
}

bool wasRun(const FigureCell& cell) {
    return cell.result != nullptr && cell.result->status != Status::Cancelled;
}

void putUnsharedRowsLast(Comparison& comparison) {
    const auto staysInView = [&](const FigureRow& row) {
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            const FigureCell& cell = row.cells[column];
            const std::size_t baseline = comparison.columns[column].against;
            if (wasRun(cell) && (cell.failed() || isBroken(*cell.result) ||
                                 (column != baseline && wasRun(row.cells[baseline]))))
                return true;
        }
        return false;
    };
    FigureRows& rows = comparison.rows;
    const auto rest = std::stable_partition(rows.begin(), rows.end(), staysInView);
    if (rest != rows.begin())
        std::for_each(rest, rows.end(), [](FigureRow& row) { row.group = unsharedGroup; });
}

} // namespace

Source sourceOf(std::shared_ptr<const Run> run, std::string_view fileName) {
    std::string label(trimmed(run->name));
    if (label.empty())
        label = fileName.empty() ? minuteOf(*run) : fileName;
    return {std::move(run), label.empty() ? "unnamed run" : label, std::string(fileName)};
}

std::string columnLetter(std::size_t column) {
    return (column < 26 ? "" : columnLetter(column / 26 - 1)) + static_cast<char>('A' + column % 26);
}

std::vector<Pick> everyDevice(const std::vector<Source>& sources) {
    std::vector<Pick> picks;
    for (std::size_t source = 0; source < sources.size(); ++source) {
        const Run& run = *sources[source].run;
        for (const Device* device : measuredDevices(run))
            picks.push_back({source, device->id});
        for (const std::string& id : run.results.empty() ? usualDevices(run) : std::vector<std::string>{})
            picks.push_back({source, id});
    }
    return picks;
}

std::string formatRatioInterval(Interval interval) {
    return fmt::format("{} to {}", formatRatio(interval.low), formatRatio(interval.high));
}

Comparison compare(std::vector<Source> sources, const std::vector<Pick>& picks,
                   std::optional<std::size_t> baseline) {
    Comparison comparison{.sources = std::move(sources)};
    comparison.columns = comparisonColumns(comparison.sources, picks, baseline);
    gatherRows(comparison);
    for (FigureRow& row : comparison.rows)
        fillRow(comparison.columns, row);
    putUnsharedRowsLast(comparison);
    scaleBars(comparison.rows);
    for (std::size_t column = 0; column < comparison.columns.size(); ++column) {
        comparison.columns[column].overall = overallRatio(comparison, column);
        if (!comparison.isBaseline(column))
            comparison.columns[column].summary = summaryOf(comparison, column);
    }
    return comparison;
}

bool isUnshared(const FigureRow& row) {
    return row.group == unsharedGroup;
}

std::string describeUnshared(const Comparison& comparison) {
    const std::vector<const FigureRow*> rows = allWhere(comparison.rows, isUnshared);
    std::vector<std::string> having;
    for (std::size_t column = 0; column < comparison.columns.size(); ++column) {
        if (std::ranges::any_of(rows, [&](const FigureRow* row) { return wasRun(row->cells[column]); }))
            having.push_back(comparison.columns[column].heading);
    }
    if (rows.empty())
        return {};
    return fmt::format("{} that {}", formatCount(rows.size(), "result"),
                       having.size() == 1 ? fmt::format("only {} has", having.front()) : "not every run has");
}

std::vector<std::string> factsBesideHeading(const Comparison& comparison, std::size_t column) {
    const ComparisonColumn& own = comparison.columns.at(column);
    std::vector<std::string> facts;
    if (own.heading != own.title)
        facts.push_back(own.device->name);
    const std::string& label = comparison.sources[own.source].label;
    // A run without a name or a file is labelled with its date, perhaps in local time.
    const bool dated = label.starts_with(own.date.substr(0, 5)) && trimmed(own.run->name).empty() &&
                       comparison.sources[own.source].file.empty();
    for (const std::string& fact : {label, own.driver, dated ? "" : own.date}) {
        if (!fact.empty() && own.distinction.find(fact) == std::string::npos)
            addOnce(facts, fact);
    }
    return facts;
}

bool differs(const Comparison& comparison, const FigureRow& row) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const FigureCell& cell = row.cells[column];
        const Result* baseline = row.cells[comparison.columns[column].against].result;
        if ((cell.ratio && cell.judgement != Judgement::Same) || !cell.flags.empty())
            return true;
        if (!cell.marks.empty() && !isSound(*cell.result))
            return true;
        if (cell.result &&
            (baseline ? cell.result->status != baseline->status : wentWrong(cell.result->status)))
            return true;
    }
    return false;
}

std::string_view comparisonMethod() {
    return "A ratio is speed against the baseline: above 1 is faster, also for times. Its 95% interval "
           "comes from the spread between each figure's rounds, or from its samples where it has none. Some "
           "such intervals miss by chance, so faster and slower take 99.9% confidence, and a change of 1% or "
           "more. Otherwise, same means that the interval stays within 5% of 1. In every other case the runs "
           "cannot tell.";
}

Comparison withRows(Comparison comparison, Shown shown) {
    if (shown == Shown::DifferencesOnly)
        std::erase_if(comparison.rows, [&](const FigureRow& row) { return !differs(comparison, row); });
    return comparison;
}

std::string fileWordOf(const Source& source, const std::vector<std::string>& earlier) {
    const bool usable = !source.file.empty() && !contains(earlier, source.file);
    return usable ? source.file : fmt::format("run-{}.json", earlier.size() + 1);
}

std::string commandFor(const Comparison& comparison) {
    std::string command = "clgauge compare";
    std::vector<std::string> files;
    for (const Source& source : comparison.sources) {
        files.push_back(fileWordOf(source, files));
        files.back().insert(0, files.back().starts_with('-') ? "./" : "");
        command += ' ' + shellWord(files.back());
    }
    const auto wordFor = [&](const Pick& pick) { return shellWord(files[pick.source] + ':' + pick.device); };

    std::vector<Pick> picks;
    for (const ComparisonColumn& column : comparison.columns)
        picks.push_back({column.source, column.device->id});
    const std::vector<Pick> every = everyDevice(comparison.sources);
    if (!std::is_permutation(picks.begin(), picks.end(), every.begin(), every.end())) {
        for (const Pick& pick : picks)
            command += " --device " + wordFor(pick);
    }
    const std::vector<ComparisonColumn> usual = comparisonColumns(comparison.sources, picks, std::nullopt);
    if (mapped(usual, &ComparisonColumn::against) != mapped(comparison.columns, &ComparisonColumn::against))
        command += " --baseline " + wordFor(picks[comparison.columns.front().against]);
    if (comparison.limit)
        command += fmt::format(" --fail-if-slower {:g}", 100 * *comparison.limit);
    return command;
}

} // namespace clgauge
