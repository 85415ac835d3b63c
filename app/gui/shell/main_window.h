#pragma once

#include "gui/shell/run_files.h"
#include "gui/sidebar/sidebar_model.h"
#include "gui/workspace/window_actions.h"
#include "gui/workspace/workspace.h"

#include <QMainWindow>

class QSplitter;
class QStackedWidget;
class QTabBar;

namespace clgauge::gui {

class ComparePage;
class FleetView;
class HostPage;
class InspectPage;
class KernelPage;
class RunBar;
class RunPage;
class SetupDialog;
class Sidebar;

/// The sidebar and the pages around one Workspace. It starts listing devices at once, here and on the
/// remembered machines. A page is made when it is first needed.
class MainWindow final : public QMainWindow {
    Q_OBJECT
public:
    /// Without a folder, there is no history.
    explicit MainWindow(SupervisorOptions options = {}, const QString& historyFolder = {});
    ~MainWindow() override;

    /// Runs go to the sidebar; a kernel's source or set-up goes to the Kernel page.
    void openFiles(const QStringList& paths) { files_.open(paths); }
    Workspace& workspace() { return workspace_; }

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    // main_window.cpp
    void arrange();
    void followWorkspace();
    void askToStopAndClose();

    // main_window_pages.cpp
    /// Brings every part up to date with the workspace and with what is picked.
    void display();
    void settleShownRun();
    void settleInspected();
    QWidget* displayInspected();
    void pick(const Place& place);
    void showRun(int id);
    void turnTo(Page page);
    Page page() const;
    InspectPage* inspectPage();
    RunPage* runPage();
    ComparePage* comparePage();
    KernelPage* kernelPage();

    // main_window_commands.cpp
    void connectActions();
    void connectRunActions();
    void connectMachineActions();
    void enableActions();
    void setUpRun();
    void exportAs(const ExportFormat& format);
    void deleteShownRun();
    void askForMachines(const Machine* changed);
    void askToRemoveMachines();
    void setMachines(const std::vector<Machine>& machines);
    /// Null unless the Inspect page shows another machine, or something on one.
    const Machine* inspectedMachine() const;

    Workspace workspace_;
    RunFiles files_;
    WindowActions actions_;
    Place inspected_;
    bool pickedByUser_ = false; ///< Until then, the first device is shown, whichever that now is.
    int shownRecord_ = 0;
    int afterShown_ = 0; ///< The run to show once the shown one has been deleted.
    bool closeWhenStopped_ = false;
    bool mayClose_ = false;

    QSplitter* splitter_ = nullptr;
    Sidebar* sidebar_ = nullptr;
    QTabBar* tabs_ = nullptr;
    RunBar* runBar_ = nullptr;
    QStackedWidget* pages_ = nullptr;
    InspectPage* inspect_ = nullptr;
    HostPage* host_ = nullptr;
    FleetView* fleet_ = nullptr;
    RunPage* results_ = nullptr;
    ComparePage* compare_ = nullptr;
    KernelPage* kernel_ = nullptr;
    SetupDialog* setup_ = nullptr;
};

} // namespace clgauge::gui
