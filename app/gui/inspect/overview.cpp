#include "gui/inspect/overview.h"

#include "analysis/sheets/device_sheet.h"
#include "gui/inspect/card_cells.h"
#include "gui/inspect/sheet_model.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"

#include <QLabel>

#include <algorithm>

namespace clgauge::gui {
namespace {

QWidget* cardFor(const SheetGroup& group) {
    QBoxLayout* rows = columnOf({plainLabel(toQt(group.title), TextRole::Section)}, 7, cardMargins);
    // Short values leave more of the width to the titles.
    const bool terse = std::all_of(group.rows.begin(), group.rows.end(), [](const SheetRow& row) {
        return row.value.size() <= 20 && row.source.empty();
    });
    for (const SheetRow& row : group.rows) {
        QBoxLayout* lines = columnOf({wrappingCell(toQt(row.value))}, 0);
        if (!row.source.empty())
            lines->addWidget(wrappingCell(toQt(row.source), TextRole::Muted));
        QBoxLayout* value = rowOf({{lines, 1}});
        if (row.failed || !row.warning.empty())
            value->addWidget(glyphBadge(Glyph::Alert, [] { return colours().warning; }), 0, Qt::AlignTop);
        QWidget* both = widgetOf(rowOf(
            {{wrappingCell(toQt(row.title), TextRole::Muted), terse ? 56 : 38}, {value, terse ? 44 : 62}},
            gutter));
        both->setToolTip(plainTip(describeRow(row)));
        rows->addWidget(both);
    }
    rows->addStretch();
    return cardOf(rows);
}

} // namespace

QLayout* overviewCards(const Run& run, const Device& device, int columns) {
    std::vector<QBoxLayout*> stacks;
    std::vector<std::size_t> heights(static_cast<std::size_t>(columns));
    QBoxLayout* all = rowOf({}, gutter);
    while (stacks.size() < heights.size())
        all->addLayout(stacks.emplace_back(columnOf({}, gutter)), 1);
    for (const SheetGroup& group : deviceOverview(run, device)) {
        const auto lowest = std::min_element(heights.begin(), heights.end());
        stacks[static_cast<std::size_t>(lowest - heights.begin())]->addWidget(cardFor(group));
        *lowest += 2;
        for (const SheetRow& row : group.rows)
            *lowest += row.source.empty() ? 1U : 2U;
    }
    return all;
}

} // namespace clgauge::gui
