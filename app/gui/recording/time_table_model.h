#pragma once

#include "analysis/recording/recording_tables.h"

#include <QAbstractTableModel>

namespace clgauge::gui {

class TimeTableModel final : public QAbstractTableModel {
public:
    enum Role { OrderRole = Qt::UserRole, ShareRole };

    using QAbstractTableModel::QAbstractTableModel;

    void setTable(TimeTable table);
    const TimeTable& table() const { return table_; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    TimeTable table_;
};

} // namespace clgauge::gui
