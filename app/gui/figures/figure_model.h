#pragma once

#include "analysis/results/figure_rows.h"

#include <QAbstractTableModel>

#include <functional>
#include <memory>
#include <set>
#include <vector>

namespace clgauge::gui {

struct FigureTable {
    std::vector<std::shared_ptr<const FigureRow>> rows; ///< Each keeps alive the runs that it points into.
    std::size_t columns = 0;
    std::function<QVariant(std::size_t column, int role)> heading;
    std::string barKey; ///< What its bars show.
};

/// The figures of a run or of a comparison, with a column for each device. The benchmarks are the rows'
/// headers.
class FigureModel final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Keeps the selection where only the cells have changed.
    void setTable(FigureTable table);

    /// Leaves the rows that hold each of its words: in a title, an id, a group, a status or a note.
    void setFilter(const QString& words);
    /// Of a folded group only the first row is left. A filter looks into folded groups too.
    void setFolded(const std::string& group, bool folded);
    /// Unfolds the group of that row.
    void reveal(const RowKey& key);

    /// Whether it has no rows even without its filter.
    bool empty() const { return table_.rows.empty(); }
    const FigureRow& row(int row) const { return *shown_.at(static_cast<std::size_t>(row)).row; }
    /// How many more of its group are folded away behind that row.
    int foldedBehind(int row) const { return shown_.at(static_cast<std::size_t>(row)).folded; }
    /// Whether the row leads a group that can be folded or unfolded.
    bool leadsFold(int row) const;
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
    struct ShownRow {
        const FigureRow* row = nullptr;
        int folded = 0;
    };

    FigureTable table_;
    std::vector<ShownRow> shown_;
    QStringList filter_;
    std::set<std::string> folded_;
};

/// A column for each device. The run may be null.
FigureTable figuresOf(const std::shared_ptr<const Run>& run);

} // namespace clgauge::gui
