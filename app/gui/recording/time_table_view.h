#pragma once

#include "gui/recording/time_table_model.h"

#include <QSortFilterProxyModel>
#include <QWidget>

class QLabel;
class QTableView;

namespace clgauge::gui {

/// One of a recording's tables above its caption. Its columns sort, and Copy takes all of it.
class TimeTableView final : public QWidget {
    Q_OBJECT
public:
    /// `name` is what a screen reader says.
    explicit TimeTableView(const QString& name);

    /// Selects its first row.
    void display(TimeTable table);
    /// Null where there is none.
    const TimeRow* selected() const;
    /// Leads the context menu. A double click or Return triggers it.
    void addRowAction(QAction* action);

signals:
    /// By the user.
    void selectionChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitColumns();
    QString asText() const;

    TimeTableModel model_;
    QSortFilterProxyModel sorted_;
    std::vector<int> widths_; ///< That the columns would like.
    QTableView* table_;
    QLabel* caption_;
};

} // namespace clgauge::gui
