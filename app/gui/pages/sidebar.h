#pragma once

#include "gui/models/sidebar_model.h"

#include <QFrame>

class QLabel;
class QListView;

namespace clgauge::gui {

/// This machine's devices above the runs. One row at most is selected: the one that the page shows.
class Sidebar final : public QFrame {
    Q_OBJECT
public:
    Sidebar(const Workspace& workspace, QAction* refresh, QAction* open, QAction* closeRun);

    /// Takes up what the workspace now holds, and selects that place without a signal.
    void display(const Place& place);

    std::vector<std::string> checkedDevices() const { return devices_.checkedDevices(); }

signals:
    void picked(const clgauge::gui::Place& place);
    void checksChanged();

private:
    QListView* listOf(SidebarModel& model, const QString& name);

    const Workspace& workspace_;
    SidebarModel devices_;
    SidebarModel runs_;
    QListView* deviceList_;
    QListView* runList_;
    QLabel* deviceNote_;
    QLabel* runNote_;
    bool displaying_ = false;
};

} // namespace clgauge::gui
