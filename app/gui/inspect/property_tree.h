#pragma once

#include "gui/inspect/sheet_model.h"

#include <QFrame>

class QLabel;
class QTreeView;

namespace clgauge::gui {

/// Every property of a device in groups, above all that is known of the selected one. A context menu copies
/// a value, a name or a group.
class PropertyTree final : public QFrame {
public:
    PropertyTree();

    /// Keeps the user's place if the rows are the ones shown already. A group is copied from `shareable`.
    void setSheet(Sheet sheet, Sheet shareable);
    void setSearch(const QString& words);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addCopyActions();
    void refill();
    void describeCurrent();

    Sheet whole_;
    Sheet shareable_;
    QString search_;
    SheetModel model_;
    QTreeView* tree_;
    QLabel* description_;
};

} // namespace clgauge::gui
