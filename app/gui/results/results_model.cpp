#include "gui/results/results_model.h"

#include "gui/style/glyphs.h"
#include "gui/style/theme.h"

#include <algorithm>

namespace clgauge::gui {

void ResultsModel::setTable(ResultsTable table) {
    const bool sameShape =
        std::equal(table.rows.begin(), table.rows.end(), table_.rows.begin(), table_.rows.end(),
                   [](const ResultRow& left, const ResultRow& right) { return left.key == right.key; }) &&
        std::equal(table.columns.begin(), table.columns.end(), table_.columns.begin(), table_.columns.end(),
                   [](const ResultColumn& left, const ResultColumn& right) {
                       return left.device == right.device && left.title == right.title;
                   });
    if (sameShape && !table.rows.empty()) {
        table_ = std::move(table);
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        return;
    }
    beginResetModel();
    table_ = std::move(table);
    endResetModel();
}

const ResultRow& ResultsModel::row(int row) const {
    return table_.rows.at(static_cast<std::size_t>(row));
}

const ResultCell* ResultsModel::cell(const QModelIndex& index) const {
    if (index.column() < firstDeviceColumn)
        return nullptr;
    return &row(index.row()).cells.at(static_cast<std::size_t>(index.column() - firstDeviceColumn));
}

std::size_t ResultsModel::deviceIn(int column) const {
    return table_.columns.at(static_cast<std::size_t>(column - firstDeviceColumn)).device;
}

bool ResultsModel::startsGroup(int row) const {
    return row == 0 || this->row(row - 1).group != this->row(row).group;
}

int ResultsModel::rowOf(const RowKey& key) const {
    for (int candidate = 0; candidate < rowCount(); ++candidate) {
        if (row(candidate).key == key)
            return candidate;
    }
    return -1;
}

int ResultsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.rows.size());
}

int ResultsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : firstDeviceColumn + static_cast<int>(table_.columns.size());
}

QVariant ResultsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const ResultRow& shown = row(index.row());
    const ResultCell* figure = cell(index);
    if (role == Qt::DisplayRole && figure != nullptr)
        return toQt(figure->figure);
    if (role == Qt::DisplayRole)
        return toQt(index.column() == groupColumn ? shown.group : shown.title);
    const QString detail = toQt(figure != nullptr ? figure->detail : shown.title + '\n' + shown.explanation);
    if (role == Qt::AccessibleDescriptionRole)
        return detail;
    if (role == Qt::ToolTipRole && index.column() != groupColumn)
        return plainTip(detail);
    return {};
}

QVariant ResultsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    if (section < firstDeviceColumn)
        return role == Qt::DisplayRole && section == titleColumn ? QVariant("Benchmark") : QVariant();
    const ResultColumn& column = table_.columns[static_cast<std::size_t>(section - firstDeviceColumn)];
    switch (role) {
    case Qt::DisplayRole:
        return toQt(column.title);
    case Qt::ToolTipRole:
        return plainTip(toQt(column.title));
    case Qt::DecorationRole:
        return glyphIcon(Glyph::Dot, [device = column.device] { return seriesColour(device); });
    default:
        return {};
    }
}

} // namespace clgauge::gui
