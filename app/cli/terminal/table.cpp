#include "cli/terminal/table.h"

#include "cli/terminal/text_layout.h"
#include "text/lists.h"
#include "text/strings.h"

#include <algorithm>
#include <utility>

namespace clgauge::cli {
namespace {

constexpr std::size_t gutter = 2;

/// Of each column's longest line, or with a space as the separator its longest word.
std::vector<std::size_t> longestParts(const doc::Table& table, char separator = '\n') {
    std::vector<std::size_t> widths;
    for (const doc::Row& row : table.rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; row.size() > 1 && column < row.size(); ++column) {
            std::string text = inert(plainText(row[column].text));
            std::replace(text.begin(), text.end(), '\n', separator);
            for (const std::string_view part : split(text, separator))
                widths[column] = std::max(widths[column], displayWidth(part));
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

void printRow(Terminal& terminal, const doc::Table& table, const doc::Row& row,
              const std::vector<std::size_t>& widths, std::size_t indent) {
    std::vector<std::vector<doc::Text>> cells;
    std::size_t height = 1;
    for (std::size_t column = 0; column < row.size(); ++column) {
        cells.push_back(wrappedSpans(row[column].text, widths[column]));
        height = std::max(height, cells.back().size());
    }
    for (std::size_t line = 0; line < height; ++line) {
        doc::Text spans;
        std::size_t pending = indent;
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (widths[column] == 0)
                continue;
            cells[column].resize(height);
            const doc::Text& text = cells[column][line];
            std::size_t padding = widths[column];
            for (const Span& span : text)
                padding -= std::min(padding, displayWidth(span.text));
            const bool right = contains(table.flushRight, column);
            spans.push_back({std::string(pending + (right ? padding : 0), ' ')});
            spans.insert(spans.end(), text.begin(), text.end());
            pending = gutter + (right ? 0 : padding);
        }
        terminal.line(spans);
    }
}

/// How wide the bars in this column can be beside the rest of the table, which matters more.
std::size_t barWidthIn(std::size_t column, const std::vector<std::size_t>& rest, std::size_t room) {
    constexpr std::size_t shortest = 8;
    constexpr std::size_t longest = 24;
    constexpr std::size_t roomToWrapIn = 78;
    const std::size_t spare = room - std::min(totalOf(rest) + gutter, room);
    // One long remark at the end should not cost every row its bar.
    const bool onlyARemarkFollows =
        std::count_if(rest.begin() + static_cast<std::ptrdiff_t>(column), rest.end(),
                      [](std::size_t width) { return width > 0; }) <= 1;
    return spare >= shortest || (onlyARemarkFollows && room >= roomToWrapIn)
               ? std::clamp(spare, shortest, longest)
               : 0;
}

doc::Table withHeadAsRow(doc::Table table) {
    for (doc::Cell& cell : table.head) {
        for (Span& span : cell.text)
            span.tone = Tone::Faint;
    }
    if (!table.head.empty())
        table.rows.insert(table.rows.begin(), table.head);
    return table;
}

/// Where long names alone keep a table of figures from fitting, those that are too long get lines of their
/// own.
void liftLongNames(doc::Table& table, std::size_t room) {
    std::vector<std::size_t> widths = longestParts(table);
    if (table.kind != doc::Table::Kind::Figures || table.flushRight.empty() || totalOf(widths) <= room)
        return;
    widths.front() = 0;
    const std::size_t rest = totalOf(widths) + gutter;
    if (rest + displayWidth(plainText(table.rows.front().front().text)) > room)
        return;
    std::vector<doc::Row> rows;
    for (doc::Row& row : table.rows) {
        if (row.size() > 1 && rest + displayWidth(plainText(row.front().text)) > room)
            rows.push_back({std::exchange(row.front(), {})});
        rows.push_back(std::move(row));
    }
    table.rows = std::move(rows);
}

} // namespace

std::size_t widthOf(const doc::Table& table) {
    return totalOf(longestParts(withHeadAsRow(table)));
}

void printTable(Terminal& terminal, doc::Table table, std::size_t indent) {
    constexpr std::size_t narrowest = 4;
    table = withHeadAsRow(std::move(table));
    const std::size_t room = terminal.width();
    const std::size_t rows = table.rows.size();
    liftLongNames(table, room - indent);
    const bool lifted = table.rows.size() > rows;
    const std::vector<std::size_t> withoutBars = longestParts(table);
    for (doc::Row& row : table.rows) {
        for (std::size_t column = 0; column < row.size() && terminal.interactive(); ++column) {
            const std::optional<doc::Bar>& shown = row[column].bar;
            if (!shown)
                continue;
            const std::size_t width = barWidthIn(column, withoutBars, room - indent);
            std::string text = bar(shown->share, width);
            // A share of the peak means nothing without the whole.
            for (std::size_t at = displayWidth(text); table.kind == doc::Table::Kind::Figures && at < width;
                 ++at)
                text += "·";
            row[column].text = {{text, Tone::Plain, shown->colour}};
        }
    }
    std::vector<std::size_t> widths = longestParts(table);
    for (std::size_t& column : widths)
        column = std::min(column, room);
    // Words are broken only where wrapping at spaces is not enough.
    narrow(widths, longestParts(table, ' '), room - indent);
    narrow(widths, std::vector(widths.size(), narrowest), room - indent);
    for (const doc::Row& row : table.rows) {
        if (row.size() == 1)
            terminal.paragraph({plainText(row.front().text), Tone::Strong},
                               {std::string(lifted ? indent : 0, ' ')});
        else
            printRow(terminal, table, row, widths, indent);
    }
}

} // namespace clgauge::cli
