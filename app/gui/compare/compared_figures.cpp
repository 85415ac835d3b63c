#include "gui/compare/compared_figures.h"

#include "gui/compare/column_header.h"

namespace clgauge::gui {

FigureTable figuresOf(const std::shared_ptr<const Comparison>& comparison, bool differencesOnly) {
    if (!comparison)
        return {};
    FigureTable table{.columns = comparison->columns.size(),
                      .heading = [comparison](std::size_t column, int role) {
                          return columnHeading(*comparison, column, role);
                      }};
    for (const FigureRow& row : comparison->rows) {
        if (!differencesOnly || differs(*comparison, row))
            table.rows.emplace_back(comparison, &row);
    }
    return table;
}

} // namespace clgauge::gui
