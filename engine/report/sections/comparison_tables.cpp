#include "report/sections/comparison_tables.h"

#include "analysis/compare/capabilities.h"
#include "analysis/plot/colours.h"
#include "report/sections/run_sections.h"

#include <algorithm>
#include <utility>

namespace clgauge::doc {
namespace {

Table capabilityTable(const Comparison& comparison, const Capabilities& capabilities, Medium medium) {
    Table table = columnsTable(comparison, Table::Kind::Facts, "Property");
    const auto add = [&](const CapabilityRow& row, const std::string& lead) {
        Row& cells = table.rows.emplace_back(Row{Cell{
            words(lead + row.title), row.key.empty() ? row.explanation : row.key + '\n' + row.explanation}});
        // The exact forms are long, so they stay in tips unless they alone tell the answers apart.
        const bool readAlike = std::all_of(row.cells.begin(), row.cells.end(), [&](const SheetRow& cell) {
            return cell.value == row.cells.front().value;
        });
        for (SheetRow cell : row.cells) {
            std::string tip = row.differs && readAlike ? "" : std::exchange(cell.exact, "");
            cells.push_back({valueCell(cell).text, std::move(tip)});
        }
    };
    for (const CapabilityGroup& group : capabilities) {
        table.rows.push_back({plainCell(group.title)});
        for (const CapabilityRow& row : group.rows) {
            add(row, "");
            for (std::size_t child = 0; medium != Medium::Forum && child < row.children.size(); ++child)
                add(row.children[child], "·\xc2\xa0");
        }
    }
    return table;
}

} // namespace

Span columnTag(const Comparison& comparison, std::size_t column, Tone tone) {
    return {comparison.columns[column].title, tone, column};
}

Table columnsTable(const Comparison& comparison, Table::Kind kind, std::string first) {
    Table table{.kind = kind, .head = {plainCell(std::move(first))}};
    for (std::size_t column = 0; column < comparison.columns.size(); ++column)
        table.head.push_back({.text = {columnTag(comparison, column),
                                       {comparison.isBaseline(column) ? "(baseline)" : "", Tone::Faint}}});
    return table;
}

Section capabilitiesSection(const Comparison& comparison, Shown shown, Medium medium) {
    const Capabilities all = capabilitiesOf(comparison);
    const Capabilities differing = differencesOnly(all);
    Section section{words("Capabilities"), "capabilities"};
    if (differing.empty())
        section.blocks.emplace_back(Paragraph{words("The devices give the same answer to every query.")});
    Section differences{.title = words("Where the devices differ"), .folded = medium == Medium::Forum};
    differences.addTable(capabilityTable(comparison, differing, medium));
    section.add(std::move(differences));
    if (medium == Medium::Screen && shown == Shown::Everything && comparison.columns.size() <= colourCount) {
        Section everything{.title = words("Every property"), .folded = true};
        everything.addTable(capabilityTable(comparison, all, medium));
        section.add(std::move(everything));
    }
    return section;
}

} // namespace clgauge::doc
