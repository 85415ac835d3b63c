#include "gui/workspace/window_actions.h"

#include "gui/help/shortcuts_dialog.h"
#include "gui/style/plain_text.h"
#include "gui/style/theme.h"
#include "gui/widgets/file_dialogs.h"
#include "model/version.h"

#include <QActionGroup>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QOperatingSystemVersion>

namespace clgauge::gui {
namespace {

void showAbout(QWidget* window) {
    QMessageBox* box =
        messageBox(window, "About clgauge",
                   QString("clgauge %1\n\nInspects and benchmarks OpenCL devices.\n\nFree software under the "
                           "GNU General Public License, version 3 or later. Uses Qt %2.")
                       .arg(toQt(version()), qVersion()));
    box->setIconPixmap(window->windowIcon().pixmap(56));
    box->addButton(QMessageBox::Close);
    box->open();
}

/// Elsewhere the window manager has these commands and their keys.
void addWindowMenu(QMainWindow* window) {
    QMenu* menu = window->menuBar()->addMenu("Window");
    menu->addAction("Minimize", Qt::CTRL | Qt::Key_M, window, &QWidget::showMinimized);
    menu->addAction("Zoom", window,
                    [window] { window->setWindowState(window->windowState() ^ Qt::WindowMaximized); });
}

} // namespace

WindowActions::WindowActions(QMainWindow* window) {
    addFileMenu(window);
    addRunMenu(window);
    addViewMenu(window);
    if (QOperatingSystemVersion::currentType() == QOperatingSystemVersion::MacOS)
        addWindowMenu(window);
    addHelpMenu(window);
}

void WindowActions::addFileMenu(QMainWindow* window) {
    QMenu* menu = window->menuBar()->addMenu("&File");
    open = menu->addAction("&Open…", QKeySequence::Open);
    open->setToolTip("Open run files");
    saveSource = menu->addAction("&Save the source");
    exportMenu = menu->addMenu("&Export");
    exportSubject = exportMenu->addAction(QString());
    exportSubject->setEnabled(false);
    exportSubject->setMenuRole(QAction::NoRole);
    exportMenu->addSeparator();
    const auto offer = [this](const ExportFormat& format) {
        return exports.emplace_back(&format, exportMenu->addAction(toQt(format.title) + "…")).second;
    };
    for (const ExportFormat& format : exportFormats()) {
        QAction* action = offer(format);
        if (format.ending == ".html") {
            action->setShortcut(Qt::CTRL | Qt::Key_E);
            offer(pdfFormat);
        }
    }
    menu->addSeparator();
    reword = menu->addAction("&Name and note…", Qt::Key_F2);
    reopenKernel = menu->addAction("Reopen its &kernel");
    addToHistory = menu->addAction("&Add to the history");
    deleteRun = menu->addAction("&Delete run");
    // Only in the list of runs, and one for each press.
    deleteRun->setShortcuts({QKeySequence::Delete, Qt::CTRL | Qt::Key_Backspace});
    deleteRun->setShortcutContext(Qt::WidgetShortcut);
    deleteRun->setAutoRepeat(false);
    undoDelete = menu->addAction("&Undo delete", QKeySequence::Undo);
    closeRun = menu->addAction("&Close run", Qt::CTRL | Qt::Key_W);
    showFolder = menu->addAction("Show the &history's folder");
    menu->addSeparator();
    menu->addAction("&Quit", Qt::CTRL | Qt::Key_Q, window, &QWidget::close)->setMenuRole(QAction::QuitRole);
}

void WindowActions::addRunMenu(QMainWindow* window) {
    runMenu = new QMenu(window);
    runQuick = runMenu->addAction("&Quick suite", Qt::CTRL | Qt::Key_R);
    runFull = runMenu->addAction("&Full suite", Qt::CTRL | Qt::SHIFT | Qt::Key_R);
    setUp = runMenu->addAction("Set &up a run…", Qt::CTRL | Qt::Key_U);
    setUp->setMenuRole(QAction::NoRole);
    QMenu* menu = window->menuBar()->addMenu("&Run");
    menu->addActions(runMenu->actions());
    continueRun = menu->addAction("Co&ntinue the stopped run");
    continueRun->setToolTip("Measure the cases that this run has left");
    record = menu->addAction("Record a &program…", Qt::CTRL | Qt::SHIFT | Qt::Key_P);
    stop = menu->addAction("&Stop", Qt::CTRL | Qt::Key_Period);
    menu->addSeparator();
    refresh = menu->addAction("&Refresh devices", Qt::Key_F5);
    addMachine = menu->addAction("&Add machine…", Qt::CTRL | Qt::SHIFT | Qt::Key_A);
    addMachine->setToolTip("Add machine");
    connectMachines = menu->addAction("Connect &to all machines");
    changeMachine = menu->addAction("&Change this machine…");
    removeMachine = menu->addAction("Re&move this machine");
    removeMachines = menu->addAction("Remove all machines…");
}

void WindowActions::addHelpMenu(QMainWindow* window) {
    QMenu* menu = window->menuBar()->addMenu("&Help");
    manual = menu->addAction("&Manual", Qt::Key_F1);
    menu->addAction("&Keyboard shortcuts", Qt::CTRL | Qt::Key_Slash, window,
                    [window] { showShortcuts(window); });
    menu->addSeparator();
    menu->addAction("&About clgauge", window, [window] { showAbout(window); })
        ->setMenuRole(QAction::AboutRole);
}

void WindowActions::addViewMenu(QMainWindow* window) {
    QMenu* menu = window->menuBar()->addMenu("&View");
    for (std::size_t page = 0; page < pages.size(); ++page)
        pages.at(page) = menu->addAction(QString("&") + pageTitles.at(page),
                                         QKeySequence(QString("Ctrl+%1").arg(page + 1)));
    menu->addSeparator();
    addToComparison = menu->addAction("Compare &with…", Qt::CTRL | Qt::Key_D);
    search = menu->addAction("&Search", QKeySequence::Find);
    enlarge = menu->addAction("&Large plots", Qt::CTRL | Qt::Key_L);
    enlarge->setToolTip("Give the plots the whole page");
    enlarge->setCheckable(true);
    QMenu* themes = menu->addMenu("&Theme");
    auto* group = new QActionGroup(window);
    for (const auto& [title, choice] : {std::pair{"&System", ThemeChoice::System},
                                        {"&Light", ThemeChoice::Light},
                                        {"&Dark", ThemeChoice::Dark}}) {
        QAction* action = group->addAction(themes->addAction(title, window, [chosen = choice] {
            applyTheme(chosen);
            rememberTheme(chosen);
        }));
        action->setCheckable(true);
        action->setChecked(choice == appliedTheme());
    }
}

} // namespace clgauge::gui
