#pragma once

#include "gui/shell/commands.h"

#include <QMainWindow>

class QSplitter;
class QTabBar;

namespace clgauge::gui {

class RunBar;
class Sidebar;

/// The sidebar and the pages around one Workspace. It starts listing devices at once.
class MainWindow final : public QMainWindow {
public:
    /// Without a folder, there is no history.
    MainWindow(SupervisorOptions options, const QString& historyFolder);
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
    void arrange();
    void followWorkspace();
    /// Brings every part up to date with the workspace and the selection.
    void display();
    void showRun(int id);
    void followRecordings();
    void followJob();
    void stopAndClose();
    /// False if there is nothing to ask.
    bool askAboutRecordings();

    Workspace workspace_;
    Selection selection_{workspace_};
    RunFiles files_{workspace_, this};
    WindowActions actions_{this};
    Pages* pages_ = new Pages(workspace_, selection_, actions_);
    Commands commands_{this, workspace_, selection_, actions_, files_, *pages_};
    bool closeWhenStopped_ = false;
    bool recordingsMayGo_ = false;
    bool mayClose_ = false;

    QSplitter* splitter_ = nullptr;
    Sidebar* sidebar_ = nullptr;
    QTabBar* tabs_ = nullptr;
    RunBar* runBar_ = nullptr;
};

} // namespace clgauge::gui
