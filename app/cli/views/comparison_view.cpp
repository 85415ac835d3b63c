#include "cli/views/comparison_view.h"

#include "analysis/compare/comparison_charts.h"
#include "analysis/plot/colours.h"
#include "analysis/results/results_table.h"
#include "cli/terminal/table.h"
#include "cli/views/chart_view.h"
#include "rules/trust.h"
#include "text/figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace clgauge::cli {
namespace {

using ShownRows = std::vector<const ComparisonRow*>;

Span letterSpan(std::size_t column) {
    return {columnLetter(column), styleOfDevice(column)};
}

Span figureSpan(const ComparisonCell& cell) {
    if (cell.result && cell.result->value)
        return {cell.figure, isSound(*cell.result) ? Style::Plain : Style::Warning};
    return {cell.figure, cell.result && wentWrong(cell.result->status) ? Style::Bad : Style::Faint};
}

/// The marks of the cells that share a line, by letter where there are several, and the flags of the one
/// that is judged.
std::string notesOn(const ComparisonRow& row, const std::vector<std::size_t>& columns, std::size_t judged) {
    std::string notes;
    for (const std::size_t column : columns) {
        if (const std::string& marks = row.cells[column].marks; !marks.empty())
            notes +=
                (notes.empty() ? "" : "; ") + (columns.size() > 1 ? columnLetter(column) + ": " : "") + marks;
    }
    const ComparisonCell& cell = row.cells[judged];
    return cell.flags.empty() ? notes : notes + (notes.empty() ? "" : "; ") + cell.note;
}

/// The ratio, its interval, the verdict and the notes.
void addJudgement(std::vector<Span>& line, const ComparisonCell& cell, std::string notes) {
    const Style style = cell.judgement == Judgement::Faster          ? Style::Good
                        : cell.judgement == Judgement::Slower        ? Style::Bad
                        : cell.judgement == Judgement::NotComparable ? Style::Warning
                                                                     : Style::Faint;
    line.insert(line.end(), {{cell.ratioText, Style::Strong},
                             {cell.ratio ? formatRatioInterval(cell.ratio->interval) : "", Style::Faint},
                             {cell.verdict, style},
                             {std::move(notes), Style::Warning}});
}

void printColumns(Terminal& terminal, const Comparison& comparison) {
    terminal.gap();
    const auto baselines =
        std::count_if(comparison.columns.begin(), comparison.columns.end(),
                      [](const ComparisonColumn& column) { return column.summary.empty(); });
    for (std::size_t index = 0; index < comparison.columns.size(); ++index) {
        const ComparisonColumn& column = comparison.columns[index];
        const std::string role = comparison.isBaseline(index) ? " (baseline)"
                                 : baselines > 1 ? fmt::format(" (against {})", columnLetter(column.against))
                                                 : "";
        const std::string& label = comparison.sources[column.source].label;
        terminal.paragraph({column.name + role, Style::Strong},
                           {fmt::format("{:<3}", columnLetter(index)), styleOfDevice(index)});
        terminal.paragraph(
            {fmt::format("{}, {}{}", label, column.driver,
                         label == column.date || column.date.empty() ? "" : ", " + column.date),
             Style::Faint},
            {"   "});
    }
}

/// A pair shares one line; more devices get a line each, which fits any number of them.
Table comparedFigures(const Comparison& comparison, const ShownRows& rows, bool abreast,
                      std::size_t barWidth) {
    Table table{.columns = {Align::Left, Align::Left, Align::Right, Align::Right, Align::Left, Align::Right,
                            Align::Left, Align::Left, Align::Left},
                .indent = 2};
    if (abreast) {
        table.columns = {Align::Left, Align::Right, Align::Right, Align::Right,
                         Align::Left, Align::Left,  Align::Left};
        table.rows.push_back(
            {{}, letterSpan(0), letterSpan(1), {"Speed", Style::Faint}, {"Interval", Style::Faint}});
    }
    std::string group;
    for (const ComparisonRow* row : rows) {
        if (std::exchange(group, row->group) != row->group)
            table.rows.push_back({{row->group, Style::Strong}});
        for (std::size_t column = 0; column < row->cells.size(); ++column) {
            const ComparisonCell& cell = row->cells[column];
            if (abreast && comparison.isBaseline(column))
                continue;
            if (abreast)
                table.rows.push_back({{row->title}, figureSpan(row->cells[0]), figureSpan(row->cells[1])});
            else
                table.rows.push_back({{column == 0 ? row->title : ""},
                                      letterSpan(column),
                                      figureSpan(cell),
                                      {cell.spread, Style::Faint},
                                      {bar(cell.bar, barWidth), styleOfDevice(column)}});
            addJudgement(
                table.rows.back(), cell,
                notesOn(*row, abreast ? std::vector<std::size_t>{0, 1} : std::vector{column}, column));
        }
    }
    return table;
}

/// What the table only hints at. Rows with one remark share a line.
void printRemarks(Terminal& terminal, const ShownRows& rows, std::size_t columns) {
    bool headed = false;
    for (std::size_t column = 0; column < columns; ++column) {
        std::vector<std::pair<std::string, std::vector<std::string>>> remarks;
        const auto remark = [&](const ComparisonRow& row, const std::string& text) {
            auto same =
                std::find_if(remarks.begin(), remarks.end(), [&](auto& one) { return one.first == text; });
            (same == remarks.end() ? remarks.insert(same, {text, {}}) : same)->second.push_back(row.title);
        };
        for (const ComparisonRow* row : rows) {
            const ComparisonCell& cell = row->cells[column];
            for (const Flag& flag : cell.flags)
                remark(*row, flag.message);
            for (const std::string& mark :
                 cell.marks.empty() ? std::vector<std::string>{} : marksInFull(*cell.result))
                remark(*row, mark);
            if (cell.result && !cell.result->value)
                remark(*row, cell.result->reason);
        }
        for (const auto& [text, titles] : remarks) {
            if (!std::exchange(headed, true))
                terminal.heading("Remarks");
            terminal.paragraph({fmt::format("{}: {}", formatList(titles), text)},
                               {fmt::format("  {:<3}", columnLetter(column)), styleOfDevice(column)});
        }
    }
}

void printOverlays(Terminal& terminal, const Comparison& comparison, const ShownRows& rows) {
    for (const ComparisonRow* row : rows) {
        for (const auto charts : {overlaidCurves, overlaidSweeps}) {
            for (Chart& chart : charts(comparison, *row)) {
                for (Series& series : chart.series)
                    series.name = columnLetter(series.colour);
                chart.title += chart.series.size() == 1 ? ", only on " + chart.series.front().name : "";
                printChart(terminal, chart);
            }
        }
    }
}

} // namespace

void printComparison(Terminal& terminal, const Comparison& comparison, const ComparisonLook& look) {
    ShownRows rows;
    for (const ComparisonRow& row : comparison.rows) {
        if (look.shown == Shown::Everything || differs(comparison, row))
            rows.push_back(&row);
    }
    printColumns(terminal, comparison);
    if (look.capabilities || comparison.rows.empty())
        printCapabilities(terminal, look.shown == Shown::Everything
                                        ? capabilitiesOf(comparison)
                                        : differencesOnly(capabilitiesOf(comparison)));
    if (comparison.rows.empty())
        return;
    if (look.curves)
        printOverlays(terminal, comparison, rows);
    if (!rows.empty()) {
        const bool abreast = comparison.columns.size() == 2;
        const Table bare = comparedFigures(comparison, rows, abreast, 0);
        terminal.gap();
        comparedFigures(comparison, rows, abreast,
                        bare.width() + 10 > terminal.width() ? 0 : barWidthBeside(terminal, bare))
            .print(terminal);
        terminal.gap();
        terminal.paragraph({std::string(comparisonMethod()), Style::Faint});
        printRemarks(terminal, rows, comparison.columns.size());
    }
    terminal.heading("Conclusions");
    const bool titlesHaveLetters = comparison.columns.size() > hueCount;
    for (std::size_t column = 0; column < comparison.columns.size(); ++column) {
        if (!comparison.isBaseline(column))
            terminal.paragraph({comparison.columns[column].summary},
                               {titlesHaveLetters ? "  " : fmt::format("  {:<3}", columnLetter(column)),
                                styleOfDevice(column)});
    }
}

void printSlowdownCheck(Terminal& terminal, const SlowdownCheck& check, double tolerance) {
    const std::string limit = fmt::format("{:g}%", 100 * tolerance);
    if (!check.cautions.empty())
        terminal.heading("Left open", Style::Warning);
    for (const std::string& caution : check.cautions)
        terminal.paragraph({caution}, {"  - ", Style::Faint});
    if (check.failures.empty())
        terminal.heading(fmt::format("Passed: nothing is measurably slower by more than {} ({} compared).",
                                     limit, formatCount(check.judged, "figure")),
                         Style::Good);
    else
        terminal.heading(fmt::format("Failed, with a limit of {}:", limit), Style::Bad);
    for (const std::string& failure : check.failures)
        terminal.paragraph({failure}, {"  - ", Style::Faint});
}

} // namespace clgauge::cli
