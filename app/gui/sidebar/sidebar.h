#pragma once

#include "gui/sidebar/sidebar_model.h"
#include "gui/workspace/window_actions.h"

#include <QFrame>

#include <tuple>

class QLabel;
class QLineEdit;
class QListView;

namespace clgauge::gui {

/// The devices above the runs. One row at most is selected: the one that the page shows.
class Sidebar final : public QFrame {
    Q_OBJECT
public:
    Sidebar(const Workspace& workspace, const WindowActions& actions);

    /// Takes up what the workspace now holds, and selects that place without a signal. The run `shown` lists
    /// its devices.
    void display(const Place& place, int shown);

    std::vector<std::string> checkedDevices() const { return devices_.model.checkedDevices(); }
    void checkOnly(const std::string& device) { devices_.model.checkOnly({device}); }

signals:
    void picked(const clgauge::gui::Place& place);
    void checksChanged();

private:
    struct Section {
        SidebarModel model;
        QListView* list = nullptr;
        QLineEdit* search = nullptr;
        QLabel* note = nullptr;
    };

    void makeSection(Section& section, const QString& name);
    void addCheckActions();
    void takeEntries(const Place& expanded);
    void select(Section& section, bool reveal);
    void showNotes();

    const Workspace& workspace_;
    Section devices_;
    Section runs_;
    QLabel* removed_;
    QWidget* undoBar_;
    Place place_;
    bool displaying_ = false;

    // What the entries were made from. During a run they must not be made again for each figure.
    SharedRun machine_;
    std::tuple<int, Place, bool> runsFrom_{-1, {}, false};
};

} // namespace clgauge::gui
