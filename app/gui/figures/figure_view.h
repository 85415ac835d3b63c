#pragma once

#include "gui/figures/figure_model.h"

#include <QTableView>

namespace clgauge::gui {

class FigureCells;

/// The table of figures. The benchmarks' names stay in view however many devices scroll past.
/// Activating a cell opens all that is known of its row.
class FigureView final : public QTableView {
    Q_OBJECT
public:
    explicit FigureView(const QString& name);

    /// Keeps the selected benchmark where it is still there, and otherwise selects the first.
    void setTable(FigureTable table);

    /// Null while the table is empty.
    const FigureRow* selectedRow() const;

    /// With every row in view.
    int wholeHeight() const;

signals:
    /// Not for what setTable() selects.
    void rowSelected();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitColumns();
    void showDetails(int row);

    FigureModel model_;
    FigureCells* cells_;
    RowKey selected_;
    bool filling_ = false;
};

} // namespace clgauge::gui
