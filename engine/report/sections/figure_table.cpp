#include "report/sections/figure_table.h"

#include "report/sections/tags.h"
#include "rules/trust.h"
#include "wording/skip_wording.h"

#include <utility>

namespace clgauge::doc {
namespace {

std::optional<Bar> barIn(const FigureCell& cell) {
    return cell.bar > 0 ? std::optional(Bar{cell.bar, cell.colour}) : std::nullopt;
}

Tone toneOfFigure(const FigureCell& cell) {
    return cell.measured() ? Tone::Strong : cell.failed() ? Tone::Bad : Tone::Plain;
}

std::string joined(const std::string& first, const char* separator, const std::string& second) {
    return first + (first.empty() || second.empty() ? "" : separator) + second;
}

Cell gridCell(const FigureCell& cell) {
    if (cell.figure.empty())
        return plainCell("not run", Tone::Faint);
    Text text{{cell.figure, toneOfFigure(cell)},
              {joined(cell.spread, " · ", cell.flags.empty() ? cell.note : ""), Tone::Faint}};
    if (!cell.measured())
        return {std::move(text), cell.detail};
    if (cell.judgement != Judgement::Baseline && !cell.verdict.empty())
        text.push_back({'\n' + cell.verdict, toneOf(cell.judgement)});
    if (cell.ratio && !cell.byFactor)
        text.push_back({'(' + cell.ratioText + ')', Tone::Faint});
    if (!cell.marks.empty())
        text.push_back({"· " + cell.marks, isSound(*cell.result) ? Tone::Faint : Tone::Bad});
    if (!cell.flags.empty())
        text.push_back({"· " + cell.note, Tone::Faint});
    return {std::move(text), cell.detail, barIn(cell)};
}

Span figureSpan(const FigureCell& cell) {
    if (!cell.measured() && !cell.failed())
        return {cell.result ? cell.figure : "not run", Tone::Faint};
    return {cell.figure, cell.marks.empty() || isSound(*cell.result) ? toneOfFigure(cell) : Tone::Warning};
}

/// The ratio, its interval, the verdict and the notes.
void endLine(Row& line, const FigureCell& cell, const std::string& marks) {
    // Any other reason is too long for the line, and follows the table.
    const bool explained = cell.measured() || (cell.result && cell.result->reason.starts_with(attemptFailed));
    const Row end = cellsOf(
        {{cell.ratioText},
         {cell.ratio ? formatRatioInterval(cell.ratio->interval) : "", Tone::Faint},
         {cell.verdict, cell.judgement == Judgement::NotComparable ? Tone::Warning : toneOf(cell.judgement)},
         {joined(marks, "; ", explained ? cell.note : cell.partial),
          marks.empty() && cell.flags.empty() ? Tone::Faint : Tone::Warning}});
    line.insert(line.end(), end.begin(), end.end());
}

/// Has `add` put each row into the table, under a row that names its group.
template <class Add>
Table grouped(Table table, const FigureRows& rows, Add add) {
    table.kind = Table::Kind::Figures;
    std::string group;
    for (const FigureRow& row : rows) {
        if (std::exchange(group, row.group) != row.group)
            table.rows.push_back({plainCell(row.group)});
        add(table.rows, row);
    }
    return table;
}

} // namespace

Table figureGrid(const FigureRows& rows, Row head, const Section& benchmarks) {
    return grouped({.head = std::move(head)}, rows, [&](std::vector<Row>& lines, const FigureRow& row) {
        lines.push_back(
            {Cell{{Span{.text = row.title, .link = benchmarks.linkTo(row.key.benchmark)}}, row.explanation}});
        for (const FigureCell& cell : row.cells)
            lines.back().push_back(gridCell(cell));
    });
}

Table figureLines(const FigureRows& rows, const std::function<std::string(std::size_t column)>& keyOf) {
    return grouped({.flushRight = {2, 3, 5}}, rows, [&](std::vector<Row>& lines, const FigureRow& row) {
        for (const FigureCell& cell : row.cells) {
            lines.push_back(cellsOf(
                {{&cell == row.cells.data() ? row.title : ""},
                 {row.cells.size() > 1 ? keyOf(static_cast<std::size_t>(&cell - row.cells.data())) : "",
                  Tone::Plain, cell.colour},
                 figureSpan(cell),
                 {cell.spread, Tone::Faint}}));
            lines.back().push_back({.bar = barIn(cell)});
            endLine(lines.back(), cell, cell.marks);
        }
    });
}

Table figurePairs(const FigureRows& rows, std::size_t judged) {
    const std::vector<FigureCell>& cells = rows.at(0).cells;
    const Table table{
        .head = cellsOf(
            {{}, letterTag(0, cells[0].colour), letterTag(1, cells[1].colour), {"Speed"}, {"Interval"}}),
        .flushRight = {1, 2, 3}};
    return grouped(table, rows, [&](std::vector<Row>& lines, const FigureRow& row) {
        std::string marks;
        for (const FigureCell& cell : row.cells)
            marks = joined(marks, "; ",
                           cell.marks.empty()
                               ? ""
                               : columnLetter(&cell == row.cells.data() ? 0 : 1) + ": " + cell.marks);
        lines.push_back(cellsOf({{row.title}, figureSpan(row.cells[0]), figureSpan(row.cells[1])}));
        endLine(lines.back(), row.cells[judged], marks);
    });
}

} // namespace clgauge::doc
