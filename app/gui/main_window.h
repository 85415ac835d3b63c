#pragma once

#include "gui/models/sidebar_model.h"
#include "gui/run_files.h"
#include "gui/workspace.h"

#include <QMainWindow>

class QSplitter;
class QStackedWidget;
class QTabBar;

namespace clgauge::gui {

class InspectPage;
class ResultsPage;
class RunBar;
class SetupDialog;
class Sidebar;

/// The sidebar and the pages around one Workspace. It starts listing devices at once.
class MainWindow final : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(SupervisorOptions options = {});
    ~MainWindow() override;

    void openFiles(const QStringList& paths) { files_.open(paths); }
    Workspace& workspace() { return workspace_; }

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    enum class Page { Inspect, Results };

    void addFileMenu();
    void addRunMenu();
    void addViewMenu();
    void addPages();
    void followWorkspace();

    /// Brings every part up to date with the workspace and with what is picked.
    void display();
    void settleInspected();
    void turnTo(Page page);
    void runSuite(Suite suite);
    void setUpRun();
    void closeShownRun();
    void askToStopAndClose();

    Workspace workspace_;
    RunFiles files_;
    Place inspected_;
    bool pickedByUser_ = false; ///< Until then, the first device is shown, whichever that now is.
    int shownRecord_ = 0;
    bool closeWhenStopped_ = false;
    bool mayClose_ = false;

    QAction* open_ = nullptr;
    QAction* closeRun_ = nullptr;
    QAction* runQuick_ = nullptr;
    QAction* stop_ = nullptr;
    QAction* refresh_ = nullptr;
    QAction* enlarge_ = nullptr;
    QMenu* runMenu_ = nullptr;
    QMenu* exportMenu_ = nullptr;

    QSplitter* splitter_ = nullptr;
    Sidebar* sidebar_ = nullptr;
    QTabBar* tabs_ = nullptr;
    RunBar* runBar_ = nullptr;
    QStackedWidget* pages_ = nullptr;
    InspectPage* inspect_ = nullptr;
    ResultsPage* results_ = nullptr;
    SetupDialog* setup_ = nullptr;
};

} // namespace clgauge::gui
