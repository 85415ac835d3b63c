#pragma once

#include "analysis/results/figure_rows.h"

#include <QAbstractTableModel>

#include <functional>
#include <memory>
#include <vector>

namespace clgauge::gui {

struct FigureTable {
    std::vector<std::shared_ptr<const FigureRow>> rows; ///< Each keeps alive the runs that it points into.
    std::size_t columns = 0;
    std::function<QVariant(std::size_t column, int role)> heading;
};

/// The figures of a run or of a comparison, with a column for each device. The benchmarks are the rows'
/// headers.
class FigureModel final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Keeps the selection where only the cells have changed.
    void setTable(FigureTable table);

    const FigureRow& row(int row) const { return *table_.rows.at(static_cast<std::size_t>(row)); }
    const FigureCell& cell(const QModelIndex& index) const;
    bool startsGroup(int row) const { return row == 0 || this->row(row - 1).group != this->row(row).group; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// By the rows' titles, so that typing in the table goes to a benchmark.
    QModelIndexList match(const QModelIndex& start, int role, const QVariant& value, int hits,
                          Qt::MatchFlags flags) const override;

private:
    FigureTable table_;
};

/// A column for each device. The run may be null.
FigureTable figuresOf(const std::shared_ptr<const Run>& run);

} // namespace clgauge::gui
