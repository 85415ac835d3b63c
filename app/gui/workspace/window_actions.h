#pragma once

#include "gui/workspace/selection.h"
#include "report/export.h"

#include <array>
#include <utility>
#include <vector>

class QAction;
class QMainWindow;
class QMenu;

namespace clgauge::gui {

inline constexpr auto pageTitles =
    std::to_array<const char*>({"Inspect", "Results", "Compare", "Kernel", "Program"});

/// The menu bar, whose actions the pages and the sidebar share. Quit, Theme and About work as they are; the
/// window connects and enables the rest.
struct WindowActions {
    explicit WindowActions(QMainWindow* window);

    QAction* open = nullptr;
    QAction* saveSource = nullptr;
    QMenu* exportMenu = nullptr;
    QAction* exportSubject = nullptr; ///< Never enabled: it says what would be exported.
    std::vector<std::pair<const ExportFormat*, QAction*>> exports;
    QAction* reword = nullptr;
    QAction* reopenKernel = nullptr;
    QAction* addToHistory = nullptr;
    QAction* deleteRun = nullptr;
    QAction* undoDelete = nullptr;
    QAction* closeRun = nullptr;
    QAction* showFolder = nullptr;

    QMenu* runMenu = nullptr; ///< The next three.
    QAction* runQuick = nullptr;
    QAction* runFull = nullptr;
    QAction* setUp = nullptr;
    QAction* continueRun = nullptr;
    QAction* record = nullptr;
    QAction* stop = nullptr;
    QAction* refresh = nullptr;
    QAction* addMachine = nullptr;
    QAction* connectMachines = nullptr;
    QAction* changeMachine = nullptr;
    QAction* removeMachine = nullptr;
    QAction* removeMachines = nullptr;

    std::array<QAction*, pageTitles.size()> pages{};
    QAction* addToComparison = nullptr;
    QAction* search = nullptr;
    QAction* enlarge = nullptr;

    QAction* manual = nullptr;

private:
    void addFileMenu(QMainWindow* window);
    void addRunMenu(QMainWindow* window);
    void addViewMenu(QMainWindow* window);
    void addHelpMenu(QMainWindow* window);
};

} // namespace clgauge::gui
