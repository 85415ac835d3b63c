#include "cli/terminal/chart_table.h"

#include "cli/terminal/table.h"
#include "text/figures.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace clgauge::cli {
namespace {

std::string remarksAt(const Chart& chart, const ChartPoint& point) {
    std::string remarks = chart.x.categories.empty() ? point.label : "";
    if (!point.marks.empty())
        remarks += (remarks.empty() ? "" : "; ") + point.marks;
    for (const Guide& guide : chart.guides) {
        if (guide.vertical && guide.at == point.x)
            remarks += (remarks.empty() ? "" : "; ") + guide.label;
    }
    return remarks;
}

/// A single series has room for bars and remarks.
doc::Table singleSeries(const Chart& chart) {
    const Series& series = chart.series.front();
    double top = 0;
    for (const ChartPoint& point : series.points)
        top = std::max(top, point.y);
    doc::Table table{.head = doc::cellsOf({{chart.x.title}, {chart.y.title}}), .flushRight = {0, 1, 2}};
    for (const ChartPoint& point : series.points)
        table.rows.push_back({doc::plainCell(coordinateLabel(chart.x, point.x)),
                              doc::plainCell(formatFigure(point.y, chart.y.unit)),
                              doc::plainCell(formatSpread(point.y, point.interval), Tone::Faint),
                              {.bar = doc::Bar{point.y / top, series.colour}},
                              doc::plainCell(remarksAt(chart, point))});
    return table;
}

void addNumberColumn(doc::Table& table, std::string title) {
    table.flushRight.push_back(table.head.size());
    table.head.push_back(doc::plainCell(std::move(title)));
}

doc::Table severalSeries(const Chart& chart) {
    doc::Table table;
    addNumberColumn(table, chart.x.title);
    std::map<double, doc::Row> rows;
    for (const Series& series : chart.series) {
        for (const ChartPoint& point : series.points) {
            doc::Row& row = rows[point.x];
            row.resize(table.head.size());
            row.front() = doc::plainCell(coordinateLabel(chart.x, point.x));
            row.push_back(doc::plainCell(formatFigure(point.y, chart.y.unit) +
                                         (point.hollow ? " (" + point.marks + ')' : "")));
        }
        addNumberColumn(table, series.name);
    }
    for (auto& [x, row] : rows)
        table.rows.push_back(std::move(row));
    return table;
}

/// The columns from `first` up to `last`. A sign after each figure stands in for the frame and the hatching.
doc::Table heatGrid(const Chart& chart, std::size_t first, std::size_t last) {
    doc::Table table;
    addNumberColumn(table, "y \\ x");
    for (std::size_t column = first; column < last; ++column)
        addNumberColumn(table, chart.x.categories[column] + ' ');
    for (const std::string& row : chart.y.categories)
        table.rows.emplace_back(table.head.size()).front() = doc::plainCell(row, Tone::Faint);
    for (const HeatCell& cell : chart.cells) {
        if (cell.column < first || cell.column >= last || cell.label.empty())
            continue;
        table.rows[cell.row][cell.column - first + 1] =
            cell.best ? doc::plainCell(cell.label + '*', Tone::Good)
                      : doc::plainCell(cell.label + (cell.hollow ? '!' : ' '),
                                       cell.hollow || !cell.share ? Tone::Faint : Tone::Plain);
    }
    std::erase_if(table.rows, [](const doc::Row& row) {
        return std::all_of(row.begin() + 1, row.end(),
                           [](const doc::Cell& cell) { return cell.text.empty(); });
    });
    return table;
}

void printHeatMap(Terminal& terminal, const Chart& chart) {
    const std::size_t columns = chart.x.categories.size();
    for (std::size_t first = 0, last = 0; first < columns; first = last) {
        last = columns;
        while (last > first + 1 && 2 + widthOf(heatGrid(chart, first, last)) > terminal.width())
            --last;
        printTable(terminal, heatGrid(chart, first, last));
    }
    terminal.paragraph(
        {fmt::format("In {}. * best, ! never recommended, × no figure", chart.cellUnit), Tone::Faint},
        {"  "});
}

} // namespace

void printChart(Terminal& terminal, const Chart& chart) {
    terminal.paragraph({chart.title, Tone::Strong});
    if (!chart.cells.empty())
        printHeatMap(terminal, chart);
    else
        printTable(terminal, chart.series.size() == 1 ? singleSeries(chart) : severalSeries(chart));
    for (const Guide& guide : chart.guides) {
        if (!guide.vertical && !guide.label.empty())
            terminal.paragraph({guide.label}, {"  "});
    }
    for (const std::string& gap : chart.gaps)
        terminal.paragraph({gap, Tone::Faint}, {"  "});
}

} // namespace clgauge::cli
