#include "report/sections/capabilities_section.h"

#include "analysis/compare/capabilities.h"
#include "analysis/plot/colours.h"
#include "report/sections/devices_section.h"
#include "report/sections/tags.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace clgauge::doc {
namespace {

/// Beyond this, a terminal lists values under each other with the letters of the columns that have them.
constexpr std::size_t mostAbreast = 3;

Row capabilityCells(const CapabilityRow& row, const std::string& lead) {
    Row cells{
        Cell{words(lead + row.title), row.key.empty() ? row.explanation : row.key + '\n' + row.explanation}};
    // The exact forms are long, so they stay in tips unless they alone tell the answers apart.
    const bool readAlike = std::ranges::all_of(
        row.cells, [&](const SheetRow& cell) { return cell.value == row.cells.front().value; });
    for (SheetRow cell : row.cells) {
        std::string tip = row.differs && readAlike ? "" : std::exchange(cell.exact, "");
        cells.push_back({valueCell(cell).text, std::move(tip)});
    }
    return cells;
}

/// A row for each of a hundred extensions would fill pages.
Row membersInOneRow(const CapabilityRow& list) {
    Row cells{plainCell("·\xc2\xa0"
                        "which differ in",
                        Tone::Faint)};
    for (std::size_t column = 0; column < list.cells.size(); ++column)
        cells.push_back(plainCell(membersOf(list, column), Tone::Faint));
    return cells;
}

Table capabilityTable(const Comparison& comparison, const Capabilities& capabilities, Medium medium) {
    Table table{.head = columnsHead(comparison, "Property")};
    for (const CapabilityGroup& group : capabilities) {
        table.rows.push_back({plainCell(group.title)});
        for (const CapabilityRow& row : group.rows) {
            table.rows.push_back(capabilityCells(row, ""));
            if (medium == Medium::Paper && !row.children.empty())
                table.rows.push_back(membersInOneRow(row));
            for (std::size_t child = 0; medium == Medium::Screen && child < row.children.size(); ++child)
                table.rows.push_back(capabilityCells(row.children[child], "·\xc2\xa0"));
        }
    }
    return table;
}

std::size_t rowCountOf(const Capabilities& capabilities) {
    std::size_t count = 0;
    for (const CapabilityGroup& group : capabilities)
        count += group.rows.size();
    return count;
}

/// Those that a device's overview has.
Capabilities mainCapabilities(const Comparison& comparison, Capabilities capabilities) {
    std::set<std::string> titles;
    for (const ComparisonColumn& column : comparison.columns) {
        for (const SheetGroup& group : deviceOverview(*column.run, *column.device)) {
            for (const SheetRow& row : group.rows)
                titles.insert(row.key + '\n' + row.title);
        }
    }
    for (CapabilityGroup& group : capabilities)
        std::erase_if(group.rows,
                      [&](const CapabilityRow& row) { return !titles.contains(row.key + '\n' + row.title); });
    std::erase_if(capabilities, [](const CapabilityGroup& group) { return group.rows.empty(); });
    return capabilities;
}

/// A line for each distinct value.
std::vector<Row> linesByValue(const Row& cells) {
    std::vector<Row> lines;
    for (std::size_t column = 0; column + 1 < cells.size(); ++column) {
        const Cell& value = cells[column + 1];
        auto same = std::find_if(lines.begin(), lines.end(), [&](const Row& line) {
            return plainText(line[2].text) == plainText(value.text);
        });
        if (same == lines.end())
            same = lines.insert(same, {column == 0 ? cells.front() : Cell{}, {}, value});
        (*same)[1].text.push_back({columnLetter(column)});
    }
    if (lines.size() == 1)
        lines.front()[1] = plainCell("all", Tone::Faint);
    return lines;
}

void addCapabilityLines(Table& table, const CapabilityRow& row, const std::string& indent) {
    Row cells = capabilityCells(row, indent);
    for (Cell& cell : cells) {
        if (!row.differs && cell.text.front().tone == Tone::Plain)
            cell.text.front().tone = Tone::Faint;
        if (cell.text.size() > 1 && !cell.text.back().text.empty())
            cell.text.back().text.insert(0, "\n"); // A warning goes under its value.
    }
    for (Row& line : row.cells.size() > mostAbreast ? linesByValue(cells) : std::vector<Row>{cells})
        table.rows.push_back(std::move(line));
    for (const CapabilityRow& child : row.children)
        addCapabilityLines(table, child, indent + "  ");
}

Section capabilitiesOnTerminal(const Capabilities& capabilities, const Comparison& comparison) {
    const std::size_t columns = comparison.columns.size();
    Section section;
    if (capabilities.empty())
        section.addText("The capabilities do not differ.");
    for (const CapabilityGroup& group : capabilities) {
        Table table{.title = group.title, .head = Row(columns <= mostAbreast ? 1 : 0)};
        for (std::size_t column = 0; columns <= mostAbreast && column < columns; ++column)
            table.head.push_back({.text = {letterTag(column, comparison.columns[column].colour)}});
        for (const CapabilityRow& row : group.rows)
            addCapabilityLines(table, row, "");
        section.addTable(std::move(table));
    }
    return section;
}

} // namespace

Section capabilitiesSection(const Comparison& comparison, Shown shown, Medium medium,
                            std::string_view search) {
    const Capabilities all = filtered(capabilitiesOf(comparison), search);
    if (all.empty())
        return sectionWith(Paragraph{words("No capability matches \"" + std::string(search) + "\".")});
    const Capabilities differing = differencesOnly(all);
    if (isTerminal(medium))
        return capabilitiesOnTerminal(shown == Shown::Everything ? all : differing, comparison);
    Section section{words("Capabilities"), "capabilities"};
    if (differing.empty())
        section.addText("The devices give the same answer to every query.");
    Section differences{.title = words("Where the devices differ"), .folded = medium == Medium::Forum};
    // Two models differ in nearly everything, which would be most of a report that is about their speed.
    constexpr std::size_t mostOnPaper = 45;
    const bool abridged =
        medium == Medium::Paper && !comparison.rows.empty() && rowCountOf(differing) > mostOnPaper;
    const Capabilities listed = abridged ? mainCapabilities(comparison, differing) : differing;
    differences.addTable(capabilityTable(comparison, listed, medium));
    if (abridged)
        differences.addText(
            fmt::format("These are the main {} of {} differences. The HTML report has them all.",
                        rowCountOf(listed), rowCountOf(differing)),
            Tone::Faint);
    section.add(std::move(differences));
    if (medium == Medium::Screen && shown == Shown::Everything && comparison.columns.size() <= colourCount) {
        Section everything{.title = words("Every property"), .folded = true};
        everything.addTable(capabilityTable(comparison, all, medium));
        section.add(std::move(everything));
    }
    return section;
}

} // namespace clgauge::doc
