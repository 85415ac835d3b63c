#pragma once

#include "gui/figures/figure_model.h"

#include <QElapsedTimer>
#include <QTableView>
#include <functional>

namespace clgauge::gui {

class FigureCells;

/// The table of figures. The benchmarks' names stay in view however many devices scroll past.
/// Activating a cell opens all that is known of its row. A click on a group, or Space, folds it.
class FigureView final : public QTableView {
    Q_OBJECT
public:
    explicit FigureView(const QString& name);

    /// Keeps the selected benchmark where it is still there, and otherwise selects the first.
    void setTable(FigureTable table);

    /// See FigureModel::setFilter().
    void setFilter(const QString& words);
    /// Unfolds its group if need be.
    void select(const RowKey& key);
    /// Goes to the first row that has a figure, unless the selected one has.
    void selectAFigure();

    /// Whatever the filter.
    bool empty() const { return model_.empty(); }
    /// Null while no row is shown.
    const FigureRow* selectedRow() const;

    /// With every row in view.
    int wholeHeight() const;

signals:
    /// Not for what the methods above select.
    void rowSelected();
    /// Or unfolded, by the user.
    void folded();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Makes a change to the model, and then fits the columns and the selection to it.
    void rearrange(const std::function<void()>& change);
    void toggleFold(int row);
    void fitColumns();
    void showDetails(int row);

    FigureModel model_;
    FigureCells* cells_;
    RowKey selected_;
    QElapsedTimer typed_;
    bool filling_ = false;
};

} // namespace clgauge::gui
