#pragma once

#include "analysis/compare/comparison.h"

#include <QAbstractTableModel>

#include <memory>

namespace clgauge::gui {

/// A Comparison's rows, with a column for each device. The benchmarks are the rows' headers.
class ComparisonModel final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// The comparison may be null.
    void setComparison(std::shared_ptr<const Comparison> comparison, bool differencesOnly);

    const ComparisonRow& row(int row) const { return *rows_.at(static_cast<std::size_t>(row)); }
    const ComparisonCell& cell(const QModelIndex& index) const;
    bool startsGroup(int row) const { return row == 0 || this->row(row - 1).group != this->row(row).group; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::shared_ptr<const Comparison> comparison_;
    std::vector<const ComparisonRow*> rows_;
};

} // namespace clgauge::gui
