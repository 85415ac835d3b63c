#pragma once

#include "analysis/results/results_table.h"

#include <QAbstractTableModel>

namespace clgauge::gui {

/// A ResultsTable: the group, the benchmark, and then a column for each device.
class ResultsModel final : public QAbstractTableModel {
public:
    static constexpr int groupColumn = 0;
    static constexpr int titleColumn = 1;
    static constexpr int firstDeviceColumn = 2;

    using QAbstractTableModel::QAbstractTableModel;

    /// Keeps the selection where only the cells have changed.
    void setTable(ResultsTable table);

    const ResultRow& row(int row) const;
    /// Null in the columns before the first device.
    const ResultCell* cell(const QModelIndex& index) const;
    /// The device's index in the run, and so its colour.
    std::size_t deviceIn(int column) const;
    bool startsGroup(int row) const;
    /// -1 if there is none.
    int rowOf(const RowKey& key) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    ResultsTable table_;
};

} // namespace clgauge::gui
