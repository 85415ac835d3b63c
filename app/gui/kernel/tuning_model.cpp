#include "gui/kernel/tuning_model.h"

#include "gui/style/theme.h"

#include <algorithm>
#include <numeric>

namespace clgauge::gui {
namespace {

QVariant alignmentIn(const TuningColumn& column) {
    const bool words = column.kind == TuningColumn::Kind::Remark;
    return QVariant::fromValue((words ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
}

} // namespace

void TuningModel::setTable(SharedRun run, TuningTable table) {
    beginResetModel();
    table_ = std::move(table);
    run_ = std::move(run);
    orderRows();
    endResetModel();
}

int TuningModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(order_.size());
}

int TuningModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.columns.size());
}

QVariant TuningModel::data(const QModelIndex& index, int role) const {
    const TuningRow& row = rowAt(index.row());
    const auto column = static_cast<std::size_t>(index.column());
    switch (role) {
    case Qt::DisplayRole:
        return toQt(row.cells.at(column).text);
    case Qt::ToolTipRole:
        return plainTip(toQt(row.cells.back().text));
    case Qt::TextAlignmentRole:
        return alignmentIn(table_.columns.at(column));
    case Qt::FontRole:
        return fontOf(row.place == TuningRow::Place::Winner ? TextRole::Strong : TextRole::Body);
    case Qt::ForegroundRole:
        return wentWrong(row.result->status)             ? colours().error
               : row.place == TuningRow::Place::Unusable ? colours().muted
                                                         : colours().text;
    default:
        return {};
    }
}

QVariant TuningModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section >= columnCount())
        return {};
    const TuningColumn& column = table_.columns.at(static_cast<std::size_t>(section));
    return role == Qt::DisplayRole         ? toQt(column.title)
           : role == Qt::ToolTipRole       ? plainTip(toQt(column.tip))
           : role == Qt::TextAlignmentRole ? alignmentIn(column)
                                           : QVariant();
}

void TuningModel::sort(int column, Qt::SortOrder order) {
    beginResetModel();
    sortedBy_ = column;
    direction_ = order;
    orderRows();
    endResetModel();
}

void TuningModel::orderRows() {
    order_.resize(table_.rows.size());
    std::iota(order_.begin(), order_.end(), 0);
    if (sortedBy_ < 0 || sortedBy_ >= columnCount())
        return;
    std::ranges::stable_sort(
        order_,
        [this](const TuningCell& one, const TuningCell& other) {
            return direction_ == Qt::AscendingOrder ? sortsBefore(one, other) : sortsBefore(other, one);
        },
        [this](std::size_t row) -> const TuningCell& {
            return table_.rows[row].cells.at(static_cast<std::size_t>(sortedBy_));
        });
}

} // namespace clgauge::gui
