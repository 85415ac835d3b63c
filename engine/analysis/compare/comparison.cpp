#include "analysis/compare/comparison.h"

#include "analysis/compare/comparison_parts.h"
#include "analysis/results/results_table.h"
#include "rules/result_selection.h"
#include "rules/trust.h"
#include "text/strings.h"
#include "wording/run_wording.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace clgauge {
namespace {

using TablesBySource = std::map<std::size_t, ResultsTable>;

/// Null where the column's run has no such case.
const ResultCell* cellOfColumn(const ResultsTable& table, const ComparisonColumn& column, const RowKey& key) {
    const auto row = std::find_if(table.rows.begin(), table.rows.end(),
                                  [&](const ResultRow& candidate) { return candidate.key == key; });
    for (std::size_t place = 0; row != table.rows.end() && place < table.columns.size(); ++place) {
        if (table.columns[place].device == indexOf(*column.run, *column.device) && row->cells[place].result)
            return &row->cells[place];
    }
    return nullptr;
}

/// In the order of the catalogues, whichever run is first and whatever it leaves out.
void sortRows(Comparison& comparison) {
    std::map<std::string, std::size_t> ranks;
    for (const ComparisonColumn& column : comparison.columns) {
        for (const Benchmark& benchmark : column.run->benchmarks)
            ranks.emplace(benchmark.id, ranks.size());
    }
    std::map<std::string, std::size_t> groupRanks;
    for (const ComparisonRow& row : comparison.rows) {
        const std::size_t rank = ranks.emplace(row.key.benchmark, ranks.size()).first->second;
        std::size_t& least = groupRanks.emplace(row.group, rank).first->second;
        least = std::min(least, rank);
    }
    const auto placeOf = [&](const ComparisonRow& row) {
        return std::tuple(groupRanks.at(row.group), ranks.at(row.key.benchmark), row.key.queue);
    };
    std::sort(comparison.rows.begin(), comparison.rows.end(),
              [&](const ComparisonRow& a, const ComparisonRow& b) { return placeOf(a) < placeOf(b); });
}

void gatherRows(Comparison& comparison, const TablesBySource& tables) {
    std::vector<ComparisonRow>& rows = comparison.rows;
    for (const ComparisonColumn& column : comparison.columns) {
        const ResultsTable& table = tables.at(column.source);
        for (const ResultRow& row : table.rows) {
            const auto known = [&](const ComparisonRow& other) { return other.key == row.key; };
            if (std::any_of(rows.begin(), rows.end(), known) || !cellOfColumn(table, column, row.key))
                continue;
            const Benchmark* benchmark = findBenchmark(*column.run, row.key.benchmark);
            rows.push_back({row.key, row.group, benchmarkTitle(*column.run, row.key.benchmark),
                            row.explanation, benchmark && benchmark->lowerIsBetter});
        }
    }
    for (ComparisonRow& row : rows) {
        const auto sibling = [&](const ComparisonRow& other) {
            return other.key.benchmark == row.key.benchmark;
        };
        if (row.key.queue != QueueMode::inOrder() || std::count_if(rows.begin(), rows.end(), sibling) > 1)
            row.title += ", " + lowerCase(formatQueueMode(row.key.queue));
    }
    sortRows(comparison);
}

ComparisonCell unjudgedCell(const Run& run, const ResultCell* shown) {
    if (!shown)
        return {.figure = "not run"};
    const Result& result = run.results[*shown->result];
    return {.result = &result,
            .figure = shown->figure,
            .spread = shown->spread,
            .note = result.value ? "" : shown->note,
            .marks = result.value ? marksInBrief(result) : "",
            .detail = shown->detail,
            .bar = trustOf(result) == Trust::Idle ? 0 : meritOf(run, result)};
}

void judgeRow(const std::vector<ComparisonColumn>& columns, ComparisonRow& row) {
    const auto measurement = [&](std::size_t column) {
        return Measurement{*columns[column].run, *columns[column].device, *row.cells[column].result};
    };
    const auto hasFigure = [&](std::size_t column) {
        return row.cells[column].result && row.cells[column].result->value;
    };
    double longest = 0;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        ComparisonCell& cell = row.cells[column];
        const std::size_t baseline = columns[column].against;
        if (hasFigure(column) && column == baseline) {
            cell.judgement = Judgement::Baseline;
            cell.verdict = "baseline";
        } else if (hasFigure(column) && hasFigure(baseline)) {
            judge(cell, measurement(baseline), measurement(column), row.lowerIsBetter);
        }
        // A bar would compare it all the same.
        cell.bar = cell.judgement == Judgement::NotComparable ? 0 : cell.bar;
        longest = std::max(longest, cell.bar);
    }
    for (ComparisonCell& cell : row.cells)
        cell.bar = cell.bar > 0 ? cell.bar / longest : 0;
}

} // namespace

Comparison compare(std::vector<Source> sources, const std::vector<Pick>& picks,
                   std::optional<std::size_t> baseline) {
    Comparison comparison{.sources = std::move(sources)};
    comparison.columns = comparisonColumns(comparison.sources, picks, baseline);
    TablesBySource tables;
    for (const ComparisonColumn& column : comparison.columns) {
        if (!tables.contains(column.source))
            tables.emplace(column.source, resultsTable(*column.run));
    }
    gatherRows(comparison, tables);
    for (ComparisonRow& row : comparison.rows) {
        for (const ComparisonColumn& column : comparison.columns)
            row.cells.push_back(
                unjudgedCell(*column.run, cellOfColumn(tables.at(column.source), column, row.key)));
        judgeRow(comparison.columns, row);
    }
    for (std::size_t column = 0; column < comparison.columns.size(); ++column) {
        comparison.columns[column].overall = overallRatio(comparison, column);
        if (!comparison.isBaseline(column))
            comparison.columns[column].summary = summaryOf(comparison, column);
    }
    return comparison;
}

bool differs(const Comparison& comparison, const ComparisonRow& row) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const ComparisonCell& cell = row.cells[column];
        const Result* baseline = row.cells[comparison.columns[column].against].result;
        if (cell.judgement == Judgement::Faster || cell.judgement == Judgement::Slower || !cell.flags.empty())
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
    return "A ratio is speed against the baseline: above 1 is faster, also for times. Its interval allows "
           "for "
           "the spread of the samples and for the spread between runs of an unchanged set-up. Faster and "
           "slower mean that the interval leaves out 1. Same means that it holds 1 and stays within 5% of "
           "it. "
           "Otherwise the runs cannot tell.";
}

Comparison withRows(Comparison comparison, Shown shown) {
    if (shown == Shown::DifferencesOnly)
        std::erase_if(comparison.rows, [&](const ComparisonRow& row) { return !differs(comparison, row); });
    return comparison;
}

} // namespace clgauge
