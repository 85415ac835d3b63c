#include "cli/terminal/table.h"
#include "cli/views/comparison_view.h"

#include <algorithm>

namespace clgauge::cli {
namespace {

/// Beyond this, values are listed under each other with the letters of the columns that have them.
constexpr std::size_t mostAbreast = 3;

Span valueSpan(const CapabilityRow& row, const SheetRow& cell) {
    if (cell.failed || !cell.warning.empty())
        return {cell.value, cell.failed ? Style::Bad : Style::Warning};
    return {cell.value, row.differs ? Style::Plain : Style::Faint};
}

void addCapability(Table& table, const CapabilityRow& row, const std::string& indent) {
    const Span title{indent + row.title, row.differs ? Style::Plain : Style::Faint};
    const std::size_t first = table.rows.size();
    if (row.cells.size() <= mostAbreast) {
        table.rows.push_back({title});
        for (const SheetRow& cell : row.cells)
            table.rows.back().push_back(valueSpan(row, cell));
    }
    for (std::size_t column = 0; row.cells.size() > mostAbreast && column < row.cells.size(); ++column) {
        const auto same =
            std::find_if(table.rows.begin() + static_cast<std::ptrdiff_t>(first), table.rows.end(),
                         [&](const auto& line) { return line[2].text == row.cells[column].value; });
        if (same == table.rows.end())
            table.rows.push_back(
                {column == 0 ? title : Span{}, {columnLetter(column)}, valueSpan(row, row.cells[column])});
        else
            (*same)[1].text += ' ' + columnLetter(column);
    }
    if (row.cells.size() > mostAbreast && table.rows.size() == first + 1)
        table.rows.back()[1] = {"all", Style::Faint};
    for (const CapabilityRow& child : row.children)
        addCapability(table, child, indent + "  ");
}

} // namespace

void printCapabilities(Terminal& terminal, const Capabilities& capabilities) {
    if (capabilities.empty())
        terminal.heading("The capabilities do not differ.", Style::Plain);
    for (const CapabilityGroup& group : capabilities) {
        Table table{.columns = std::vector(mostAbreast + 1, Align::Left), .indent = 2};
        if (const std::size_t columns = group.rows.front().cells.size(); columns <= mostAbreast) {
            table.rows.emplace_back(1);
            for (std::size_t column = 0; column < columns; ++column)
                table.rows.back().push_back({columnLetter(column), styleOfDevice(column)});
        }
        for (const CapabilityRow& row : group.rows)
            addCapability(table, row, "");
        terminal.heading(group.title);
        table.print(terminal);
    }
}

} // namespace clgauge::cli
