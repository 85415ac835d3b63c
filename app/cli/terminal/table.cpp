#include "cli/terminal/table.h"

#include "cli/terminal/text_layout.h"
#include "model/text.h"

#include <algorithm>

namespace clgauge::cli {
namespace {

constexpr std::size_t gutter = 2;

std::vector<std::size_t> naturalWidths(const Table& table) {
    std::vector<std::size_t> widths(table.columns.size());
    for (const std::vector<Span>& row : table.rows) {
        for (std::size_t column = 0; row.size() > 1 && column < row.size(); ++column) {
            const std::string text = inert(row[column].text);
            for (const std::string_view line : split(text, '\n'))
                widths.at(column) = std::max(widths.at(column), displayWidth(line));
        }
    }
    return widths;
}

/// An empty column takes no room at all.
std::size_t totalOf(const std::vector<std::size_t>& widths, std::size_t indent) {
    std::size_t total = 0;
    for (const std::size_t width : widths)
        total += width == 0 ? 0 : width + gutter;
    return indent + total - std::min(total, gutter);
}

void printRow(Terminal& terminal, const Table& table, const std::vector<Span>& row,
              const std::vector<std::size_t>& widths) {
    std::vector<std::vector<std::string>> cells;
    std::size_t height = 1;
    for (std::size_t column = 0; column < row.size(); ++column) {
        cells.push_back(wrapped(row[column].text, widths[column]));
        height = std::max(height, cells.back().size());
    }
    for (std::size_t line = 0; line < height; ++line) {
        std::vector<Span> spans;
        std::size_t pending = table.indent;
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (widths[column] == 0)
                continue;
            const std::string text = line < cells[column].size() ? cells[column][line] : "";
            const std::size_t padding = widths[column] - std::min(widths[column], displayWidth(text));
            const bool right = table.columns[column] == Align::Right;
            spans.push_back({std::string(pending + (right ? padding : 0), ' ')});
            spans.push_back({text, row[column].style});
            pending = gutter + (right ? 0 : padding);
        }
        terminal.line(spans);
    }
}

} // namespace

std::size_t Table::width() const {
    return totalOf(naturalWidths(*this), indent);
}

void Table::print(Terminal& terminal) const {
    constexpr std::size_t narrowest = 4;
    const std::size_t room = terminal.width();
    std::vector<std::size_t> widths = naturalWidths(*this);
    for (std::size_t& column : widths)
        column = std::min(column, room);
    while (totalOf(widths, indent) > room) {
        const auto widest = std::max_element(widths.begin(), widths.end());
        if (widest == widths.end() || *widest <= narrowest)
            break;
        --*widest;
    }
    for (const std::vector<Span>& row : rows) {
        if (row.size() == 1)
            terminal.paragraph(row.front());
        else
            printRow(terminal, *this, row, widths);
    }
}

std::size_t barWidthBeside(const Terminal& terminal, const Table& rest, std::size_t bars) {
    constexpr std::size_t shortest = 4;
    constexpr std::size_t longest = 20;
    std::size_t spare = (terminal.width() - std::min(rest.width(), terminal.width())) / bars;
    // One long remark had better wrap than cost every row its bar.
    if (bars == 1 && terminal.width() >= 80)
        spare = std::max<std::size_t>(spare, 10);
    return terminal.interactive() && spare >= shortest + gutter ? std::min(spare - gutter, longest) : 0;
}

} // namespace clgauge::cli
