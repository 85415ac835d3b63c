#include "cli/views/chart_view.h"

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
Table singleSeries(const Chart& chart, std::size_t barWidth) {
    const Series& series = chart.series.front();
    double top = 0;
    for (const ChartPoint& point : series.points)
        top = std::max(top, point.y);
    Table table{.columns = {Align::Right, Align::Right, Align::Right, Align::Left, Align::Left}, .indent = 2};
    table.rows.push_back({{chart.x.title, Style::Faint}, {chart.y.title, Style::Faint}});
    for (const ChartPoint& point : series.points)
        table.rows.push_back({{coordinateLabel(chart.x, point.x)},
                              {formatFigure(point.y, chart.y.unit)},
                              {formatSpread(point.y, point.interval), Style::Faint},
                              {bar(point.y / top, barWidth), styleOfDevice(series.colour)},
                              {remarksAt(chart, point)}});
    return table;
}

Table severalSeries(const Chart& chart) {
    std::map<double, std::vector<Span>> rows;
    std::vector<Span> header{{chart.x.title, Style::Faint}};
    for (const Series& series : chart.series) {
        for (const ChartPoint& point : series.points) {
            std::vector<Span>& row = rows[point.x];
            row.resize(header.size());
            row.front() = {coordinateLabel(chart.x, point.x)};
            row.push_back(
                {formatFigure(point.y, chart.y.unit) + (point.hollow ? " (" + point.marks + ')' : "")});
        }
        header.push_back({series.name, Style::Faint});
    }
    Table table{std::vector(header.size(), Align::Right), {header}, 2};
    for (auto& [x, row] : rows)
        table.rows.push_back(std::move(row));
    return table;
}

/// The columns from `first` up to `last`. A sign after each figure stands in for the frame and the hatching.
Table heatGrid(const Chart& chart, std::size_t first, std::size_t last) {
    Table table{std::vector(last - first + 1, Align::Right), {{{"y \\ x", Style::Faint}}}, 2};
    for (std::size_t column = first; column < last; ++column)
        table.rows.front().push_back({chart.x.categories[column] + ' ', Style::Faint});
    for (const std::string& row : chart.y.categories)
        table.rows.emplace_back(table.columns.size()).front() = {row, Style::Faint};
    for (const HeatCell& cell : chart.cells) {
        if (cell.column < first || cell.column >= last)
            continue;
        Span& shown = table.rows[cell.row + 1][cell.column - first + 1];
        if (cell.best)
            shown = {cell.label + '*', Style::Good};
        else
            shown = {cell.label + (cell.hollow ? '!' : ' '),
                     cell.hollow || !cell.share ? Style::Faint : Style::Plain};
    }
    std::erase_if(table.rows, [](const std::vector<Span>& row) {
        return std::all_of(row.begin() + 1, row.end(), [](const Span& cell) { return cell.text.empty(); });
    });
    return table;
}

void printHeatMap(Terminal& terminal, const Chart& chart) {
    const std::size_t columns = chart.x.categories.size();
    for (std::size_t first = 0, last = 0; first < columns; first = last) {
        last = columns;
        while (last > first + 1 && heatGrid(chart, first, last).width() > terminal.width())
            --last;
        heatGrid(chart, first, last).print(terminal);
    }
    terminal.paragraph(
        {fmt::format("In {}. * best, ! never recommended, × no figure", chart.cellUnit), Style::Faint},
        {"  "});
}

} // namespace

void printChart(Terminal& terminal, const Chart& chart) {
    if (chart.empty())
        return;
    terminal.heading(chart.title);
    if (!chart.cells.empty())
        printHeatMap(terminal, chart);
    else if (chart.series.size() == 1)
        singleSeries(chart, barWidthBeside(terminal, singleSeries(chart, 0))).print(terminal);
    else
        severalSeries(chart).print(terminal);
    for (const Guide& guide : chart.guides) {
        if (!guide.vertical && !guide.label.empty())
            terminal.paragraph({guide.label}, {"  "});
    }
    for (const std::string& gap : chart.gaps)
        terminal.paragraph({gap, Style::Faint}, {"  "});
}

} // namespace clgauge::cli
