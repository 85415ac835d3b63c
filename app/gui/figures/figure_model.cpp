#include "gui/figures/figure_model.h"

#include "analysis/results/results_table.h"
#include "gui/style/glyphs.h"
#include "gui/style/plain_text.h"
#include "gui/style/theme.h"

#include <algorithm>
#include <utility>

namespace clgauge::gui {

void FigureModel::setTable(FigureTable table) {
    const auto sameCase = [](const auto& left, const auto& right) { return left->key == right->key; };
    if (!table.rows.empty() && table.columns == table_.columns &&
        std::equal(table.rows.begin(), table.rows.end(), table_.rows.begin(), table_.rows.end(), sameCase)) {
        table_ = std::move(table);
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
        emit headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
        return;
    }
    beginResetModel();
    table_ = std::move(table);
    endResetModel();
}

const FigureCell& FigureModel::cell(const QModelIndex& index) const {
    return row(index.row()).cells.at(static_cast<std::size_t>(index.column()));
}

int FigureModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.rows.size());
}

int FigureModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.columns);
}

QVariant FigureModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const FigureCell& shown = cell(index);
    if (role == Qt::DisplayRole)
        return toQt(shown.figure + (shown.verdict.empty() ? "" : ", " + shown.verdict) +
                    (shown.marks.empty() ? "" : " (" + shown.marks + ')'));
    if (role == Qt::AccessibleDescriptionRole)
        return toQt(shown.detail);
    return role == Qt::ToolTipRole ? plainTip(toQt(shown.detail)) : QVariant();
}

QVariant FigureModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (section < 0 || section >= (orientation == Qt::Horizontal ? columnCount() : rowCount()))
        return {};
    if (orientation == Qt::Horizontal)
        return table_.heading(static_cast<std::size_t>(section), role);
    if (role == Qt::AccessibleDescriptionRole)
        return toQt(row(section).explanation);
    if (role == Qt::ToolTipRole)
        return plainTip(toQt(row(section).title + '\n' + row(section).explanation));
    return role == Qt::DisplayRole ? toQt(row(section).title) : QVariant();
}

QModelIndexList FigureModel::match(const QModelIndex& start, int /*role*/, const QVariant& value, int hits,
                                   Qt::MatchFlags /*flags*/) const {
    QModelIndexList found;
    for (int step = 0; step < rowCount() && found.size() != hits; ++step) {
        const int at = (std::max(start.row(), 0) + step) % rowCount();
        if (toQt(row(at).title).startsWith(value.toString(), Qt::CaseInsensitive))
            found << index(at, start.column());
    }
    return found;
}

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
