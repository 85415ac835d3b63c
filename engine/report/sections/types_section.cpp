#include "report/sections/types_section.h"

#include "analysis/results/type_table.h"
#include "report/sections/figure_table.h"
#include "rules/result_selection.h"
#include "wording/run_wording.h"

#include <utility>

namespace clgauge::doc {
namespace {

/// Without bars, and with each note under its figure, the three columns fit a narrow terminal.
void narrowForTerminal(Table& table) {
    for (Row& row : table.rows) {
        for (Cell& cell : row) {
            cell.bar.reset();
            if (cell.text.size() > 1 && !cell.text[1].text.empty())
                cell.text[1].text.insert(0, "\n");
        }
    }
}

} // namespace

Section typesSection(const Run& run, Medium medium) {
    Row head = headOf({"Type"});
    for (const std::string_view column : typeColumns)
        head.push_back(plainCell(std::string(column)));
    Section section{isTerminal(medium) ? Text() : words("Types"), "types"};
    for (const Device* device : measuredDevices(run)) {
        const TypeTable types = typeTable(run, *device);
        if (!types.triedMatrixUnits)
            continue;
        Table table = figureGrid(types.rows, head, {});
        // The heading names the device already.
        table.rows.erase(table.rows.begin());
        Section own{words((isTerminal(medium) ? "Types on " : "") + deviceTitle(run, *device))};
        if (isTerminal(medium))
            narrowForTerminal(table);
        own.addTable(std::move(table));
        own.addText(types.caption, Tone::Faint);
        section.add(std::move(own));
    }
    return section;
}

} // namespace clgauge::doc
