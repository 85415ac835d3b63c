#pragma once

#include "gui/results/results_model.h"

#include <QTableView>

namespace clgauge::gui {

/// The table of headline figures, with a bar in each cell. Activating a cell opens all that is known of it.
class ResultsView final : public QTableView {
    Q_OBJECT
public:
    explicit ResultsView(QWidget* parent = nullptr);

    /// Keeps the selected benchmark where the new table has it, and otherwise selects the first.
    void setTable(ResultsTable table);

    /// Null while the table is empty.
    const ResultRow* selectedRow() const;

    /// With every row in view.
    int wholeHeight() const;

signals:
    void rowSelected();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitColumns();
    void showDetails(const QModelIndex& index);

    ResultsModel model_;
    bool filling_ = false;
};

} // namespace clgauge::gui
