#pragma once

#include "gui/compare/compared_devices.h"

#include <QDialog>

class QLabel;
class QTreeWidget;
class QTreeWidgetItem;

namespace clgauge::gui {

/// Every run with its devices, to be searched and checked. It reads no run.
class DevicePicker final : public QDialog {
public:
    DevicePicker(const Workspace& workspace, ChosenDevices chosen, QWidget* parent);

    /// In the order in which they were checked, so that the first stays the baseline.
    const ChosenDevices& chosen() const { return chosen_; }

private:
    void addRun(int record, const QString& title, const QString& subtitle, const RunSummary& summary);
    void noteCheck(const QTreeWidgetItem* item);
    void search(const QString& text);
    void showCount();

    ChosenDevices chosen_;
    QTreeWidget* tree_;
    QLabel* count_;
};

} // namespace clgauge::gui
