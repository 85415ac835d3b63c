#include "gui/results/run_figures.h"

#include "analysis/results/results_table.h"
#include "gui/style/glyphs.h"
#include "gui/style/theme.h"

#include <utility>

namespace clgauge::gui {

FigureTable figuresOf(const std::shared_ptr<const Run>& run) {
    const auto held = std::make_shared<std::pair<std::shared_ptr<const Run>, ResultsTable>>(
        run, run ? resultsTable(*run) : ResultsTable{});
    FigureTable table{.columns = held->second.columns.size()};
    for (const FigureRow& row : held->second.rows)
        table.rows.emplace_back(held, &row);
    table.heading = [held](std::size_t index, int role) -> QVariant {
        const ResultColumn& column = held->second.columns.at(index);
        if (role == Qt::DecorationRole)
            return glyphIcon(Glyph::Dot, [device = column.device] { return seriesColour(device); });
        if (role == Qt::ToolTipRole)
            return plainTip(toQt(column.title));
        return role == Qt::DisplayRole ? toQt(column.title) : QVariant();
    };
    return table;
}

} // namespace clgauge::gui
