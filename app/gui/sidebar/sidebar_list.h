#pragma once

#include "gui/sidebar/sidebar_model.h"

#include <QListView>

namespace clgauge::gui {

/// Draws the model's entries, and is never higher than they are, so that the next section follows directly.
/// Up and Down never turn the page: they pass over a run's devices, which Right and Left enter and leave, and
/// while the page shows no row of this list they only move the cursor, for Enter to pick.
class SidebarList final : public QListView {
public:
    SidebarList(SidebarModel& model, const QString& name);

    QSize minimumSizeHint() const override { return {}; }

protected:
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    QItemSelectionModel::SelectionFlags selectionCommand(const QModelIndex& index,
                                                         const QEvent* event) const override;
    void keyPressEvent(QKeyEvent* event) override;
    void updateGeometries() override;

private:
    bool isUnderRun(int row) const;

    const SidebarModel& entries_;
};

} // namespace clgauge::gui
