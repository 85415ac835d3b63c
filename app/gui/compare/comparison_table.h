#pragma once

#include "gui/compare/comparison_model.h"

#include <QTableView>

namespace clgauge::gui {

class ComparisonCells;

/// The figures of a comparison. The benchmarks' names stay in view however many devices scroll past.
/// Activating a cell opens all that is known of its row.
class ComparisonTable final : public QTableView {
    Q_OBJECT
public:
    explicit ComparisonTable(QWidget* parent = nullptr);

    /// Keeps the selected benchmark where it is still there, and otherwise selects the first.
    void setComparison(std::shared_ptr<const Comparison> comparison, bool differencesOnly);

    /// Null while the table is empty.
    const ComparisonRow* selectedRow() const;

signals:
    void rowSelected();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitColumns();
    void showDetails(const QModelIndex& index);

    ComparisonModel model_;
    ComparisonCells* cells_;
    RowKey selected_;
};

} // namespace clgauge::gui
