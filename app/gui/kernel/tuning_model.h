#pragma once

#include "analysis/tuning/tuning_table.h"
#include "gui/jobs/engine_thread.h"

#include <QAbstractTableModel>

namespace clgauge::gui {

/// Every combination and local size of a user's kernel. Unsorted, the best comes first.
class TuningModel final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// The table points into the run. It is sorted as the one before it was.
    void setTable(SharedRun run, TuningTable table);

    const Result& resultAt(int row) const { return *rowAt(row).result; }

    TuningColumn::Kind kindOf(int column) const {
        return table_.columns.at(static_cast<std::size_t>(column)).kind;
    }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    const TuningRow& rowAt(int row) const { return table_.rows.at(order_.at(static_cast<std::size_t>(row))); }
    void orderRows();

    SharedRun run_;
    TuningTable table_;
    std::vector<std::size_t> order_;
    int sortedBy_ = -1;
    Qt::SortOrder direction_ = Qt::AscendingOrder;
};

} // namespace clgauge::gui
