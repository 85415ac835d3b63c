#include "cli/terminal/table.h"

#include "cli/terminal/text_layout.h"
#include "text/strings.h"

#include <algorithm>

namespace clgauge::cli {
namespace {

constexpr std::size_t gutter = 2;

/// Of each column's longest line, or with a space as the separator its longest word.
std::vector<std::size_t> longestParts(const Table& table, char separator = '\n') {
    std::vector<std::size_t> widths(table.columns.size());
    for (const std::vector<Span>& row : table.rows) {
        for (std::size_t column = 0; row.size() > 1 && column < row.size(); ++column) {
            std::string text = inert(row[column].text);
            std::replace(text.begin(), text.end(), '\n', separator);
            for (const std::string_view part : split(text, separator))
                widths.at(column) = std::max(widths.at(column), displayWidth(part));
        }
    }
    return widths;
}

/// An empty column takes no room at all.
std::size_t totalOf(const std::vector<std::size_t>& widths) {
    std::size_t total = 0;
    for (const std::size_t width : widths)
        total += width == 0 ? 0 : width + gutter;
    return total - std::min(total, gutter);
}

/// Takes from the widest column that is above its least width, until all fit or none is.
void narrow(std::vector<std::size_t>& widths, const std::vector<std::size_t>& least, std::size_t room) {
    while (totalOf(widths) > room) {
        std::size_t* widest = nullptr;
        for (std::size_t column = 0; column < widths.size(); ++column) {
            if (widths[column] > least[column] && (!widest || widths[column] > *widest))
                widest = &widths[column];
        }
        if (!widest)
            return;
        --*widest;
    }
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
    return indent + totalOf(longestParts(*this));
}

void Table::print(Terminal& terminal) const {
    constexpr std::size_t narrowest = 4;
    const std::size_t room = terminal.width();
    std::vector<std::size_t> widths = longestParts(*this);
    for (std::size_t& column : widths)
        column = std::min(column, room);
    // Words are broken only where wrapping at spaces is not enough.
    narrow(widths, longestParts(*this, ' '), room - indent);
    narrow(widths, std::vector(widths.size(), narrowest), room - indent);
    for (const std::vector<Span>& row : rows) {
        if (row.size() == 1)
            terminal.paragraph(row.front());
        else
            printRow(terminal, *this, row, widths);
    }
}

std::size_t barWidthBeside(const Terminal& terminal, const Table& rest) {
    constexpr std::size_t shortest = 8;
    constexpr std::size_t longest = 24;
    const std::size_t spare = terminal.width() - std::min(rest.width() + gutter, terminal.width());
    // Where there is room to wrap in, one long remark should not cost every row its bar.
    if (!terminal.interactive() || (spare < shortest && terminal.width() < 80))
        return 0;
    return std::clamp(spare, shortest, longest);
}

} // namespace clgauge::cli
