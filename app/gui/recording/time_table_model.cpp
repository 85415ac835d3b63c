#include "gui/recording/time_table_model.h"

#include "gui/style/plain_text.h"

#include <utility>

namespace clgauge::gui {
namespace {

QVariant alignmentOf(const TimeColumn& column) {
    return QVariant::fromValue(Qt::AlignVCenter | (column.numeric ? Qt::AlignRight : Qt::AlignLeft));
}

} // namespace

void TimeTableModel::setTable(TimeTable table) {
    beginResetModel();
    table_ = std::move(table);
    endResetModel();
}

int TimeTableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.rows.size());
}

int TimeTableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.columns.size());
}

QVariant TimeTableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const auto place = static_cast<std::size_t>(index.column());
    const TimeRow& row = table_.rows.at(static_cast<std::size_t>(index.row()));
    const TimeCell& cell = row.cells.at(place);
    switch (role) {
    case Qt::DisplayRole:
        return toQt(cell.text).simplified();
    case Qt::ToolTipRole:
        return plainTip(joinFilled({toQt(cell.text), toQt(cell.tip)}, "\n"));
    case Qt::TextAlignmentRole:
        return alignmentOf(table_.columns.at(place));
    case OrderRole:
        return table_.columns.at(place).numeric ? QVariant(cell.order) : toQt(cell.text).toLower();
    case ShareRole:
        return table_.barColumn == place ? row.share : QVariant();
    default:
        return {};
    }
}

QVariant TimeTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const TimeColumn& column = table_.columns[static_cast<std::size_t>(section)];
    if (role == Qt::DisplayRole)
        return toQt(column.title);
    if (role == Qt::ToolTipRole && !column.tip.empty())
        return plainTip(toQt(column.tip));
    return role == Qt::TextAlignmentRole ? alignmentOf(column) : QVariant();
}

} // namespace clgauge::gui
