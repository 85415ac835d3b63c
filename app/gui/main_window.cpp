#include "gui/main_window.h"

#include "gui/pages/inspect_page.h"
#include "gui/pages/results_page.h"
#include "gui/pages/run_bar.h"
#include "gui/pages/setup_dialog.h"
#include "gui/pages/sidebar.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "model/version.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QTabBar>

#include <algorithm>

namespace clgauge::gui {
namespace {

constexpr const char* geometryKey = "layout/geometry";
constexpr const char* sidebarKey = "layout/sidebar";

void showAbout(QWidget* window) {
    QMessageBox* box =
        messageBox(window, "About clgauge",
                   QString("clgauge %1\n\nInspects and benchmarks OpenCL devices.\n\nFree software under the "
                           "GNU General Public License, version 3 or later. Uses Qt %2 and QCustomPlot.")
                       .arg(toQt(version()), qVersion()));
    box->setIconPixmap(window->windowIcon().pixmap(56));
    box->addButton(QMessageBox::Close);
    box->open();
}

} // namespace

MainWindow::MainWindow(SupervisorOptions options) : workspace_(std::move(options)), files_(workspace_, this) {

    setWindowTitle("clgauge");
    setWindowIcon(glyphIcon(Glyph::Gauge, [] { return colours().accent; }));
    addFileMenu();
    addRunMenu();
    addViewMenu();
    menuBar()
        ->addMenu("&Help")
        ->addAction("&About clgauge", this, [this] { showAbout(this); })
        ->setMenuRole(QAction::AboutRole);
    // The drivers start up while the pages are being made, but only after the menu bar. Without a session
    // bus, making that has libdbus read a pipe to its end, which never comes if a worker has inherited it.
    workspace_.refresh();
    addPages();
    followWorkspace();

    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray()))
        resize(QSize(1360, 900).boundedTo(screen()->availableSize() * 0.95));
    splitter_->restoreState(QSettings().value(sidebarKey).toByteArray());
    tabs_->setFocus();
    display();
}

MainWindow::~MainWindow() {
    // The pages refer to members, which would otherwise go first.
    delete takeCentralWidget();
}

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu("&File");
    open_ = menu->addAction("&Open…", QKeySequence::Open, &files_, &RunFiles::askToOpen);
    open_->setToolTip("Open run files");
    exportMenu_ = menu->addMenu("&Export");
    for (const ExportFormat& format : exportFormats()) {
        QAction* action = exportMenu_->addAction(
            toQt(format.title) + "…", this, [this, &format] { files_.askToExport(shownRecord_, format); });
        if (&format == &runFileFormat())
            action->setShortcut(QKeySequence::Save);
        else if (format.ending == ".html")
            action->setShortcut(Qt::CTRL | Qt::Key_E);
    }
    closeRun_ = menu->addAction("&Close run", Qt::CTRL | Qt::Key_W, this, &MainWindow::closeShownRun);
    menu->addSeparator();
    menu->addAction("&Quit", Qt::CTRL | Qt::Key_Q, this, &QWidget::close)->setMenuRole(QAction::QuitRole);
}

void MainWindow::addRunMenu() {
    runMenu_ = new QMenu(this);
    runQuick_ =
        runMenu_->addAction("&Quick suite", Qt::CTRL | Qt::Key_R, this, [this] { runSuite(Suite::Quick); });
    runMenu_->addAction("&Full suite", Qt::CTRL | Qt::SHIFT | Qt::Key_R, this,
                        [this] { runSuite(Suite::Full); });
    runMenu_->addAction("Set &up a run…", Qt::CTRL | Qt::Key_U, this, &MainWindow::setUpRun)
        ->setMenuRole(QAction::NoRole);
    QMenu* menu = menuBar()->addMenu("&Run");
    menu->addActions(runMenu_->actions());
    stop_ = menu->addAction("&Stop", Qt::CTRL | Qt::Key_Period, &workspace_, &Workspace::stop);
    menu->addSeparator();
    refresh_ = menu->addAction("&Refresh devices", Qt::Key_F5, &workspace_, &Workspace::refresh);
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu("&View");
    menu->addAction("&Inspect", Qt::CTRL | Qt::Key_1, this, [this] { turnTo(Page::Inspect); });
    menu->addAction("&Results", Qt::CTRL | Qt::Key_2, this, [this] { turnTo(Page::Results); });
    menu->addAction("&Search properties", QKeySequence::Find, this, [this] {
        turnTo(Page::Inspect);
        inspect_->focusSearch();
    });
    menu->addSeparator();
    enlarge_ = menu->addAction("&Large plots", Qt::CTRL | Qt::Key_L);
    enlarge_->setToolTip("Give the plots the whole page");
    enlarge_->setCheckable(true);
    QMenu* themes = menu->addMenu("&Theme");
    auto* group = new QActionGroup(this);
    for (const auto& [title, choice] : {std::pair{"&System", ThemeChoice::System},
                                        {"&Light", ThemeChoice::Light},
                                        {"&Dark", ThemeChoice::Dark}}) {
        QAction* action = group->addAction(themes->addAction(title, this, [chosen = choice] {
            applyTheme(chosen);
            rememberTheme(chosen);
        }));
        action->setCheckable(true);
        action->setChecked(choice == appliedTheme());
    }
}

void MainWindow::addPages() {
    sidebar_ = new Sidebar(workspace_, refresh_, open_, closeRun_);
    tabs_ = new QTabBar;
    tabs_->setProperty("look", "pages");
    tabs_->setAccessibleName("Pages");
    tabs_->setFont(fontOf(TextRole::Strong));
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);
    tabs_->addTab("Inspect");
    tabs_->addTab("Results");
    runBar_ = new RunBar(runQuick_, stop_, runMenu_, exportMenu_);
    pages_ = new QStackedWidget;
    pages_->addWidget(inspect_ = new InspectPage(workspace_, refresh_));
    pages_->addWidget(results_ = new ResultsPage(workspace_, runQuick_, enlarge_));

    splitter_ = new QSplitter;
    splitter_->addWidget(sidebar_);
    splitter_->addWidget(
        widgetOf(columnOf({rowOf({tabs_, {runBar_, 1}}), {pages_, 1}}, gutter, {gutter, gutter, 16, 14})));
    splitter_->setHandleWidth(4);
    splitter_->setChildrenCollapsible(false);
    splitter_->setStretchFactor(1, 1);
    splitter_->setSizes({246, 600});
    setCentralWidget(splitter_);

    connect(tabs_, &QTabBar::currentChanged, this, &MainWindow::display);
    connect(sidebar_, &Sidebar::checksChanged, this, &MainWindow::display);
    connect(sidebar_, &Sidebar::picked, this, [this](const Place& place) {
        if (place.record != 0)
            shownRecord_ = place.record;
        if (place.kind != Place::Kind::Run) {
            inspected_ = place;
            pickedByUser_ = true;
        }
        turnTo(place.kind == Place::Kind::Run ? Page::Results : Page::Inspect);
    });
}

void MainWindow::followWorkspace() {
    connect(&workspace_, &Workspace::machineChanged, this, &MainWindow::display);
    connect(&workspace_, &Workspace::recordsChanged, this, &MainWindow::display);
    connect(&workspace_, &Workspace::recordAdded, this, [this](int id) {
        shownRecord_ = id;
        const Run& run = *workspace_.findRecord(id)->run;
        const bool onlyDevices = !run.plan && run.results.empty() && !run.devices.empty();
        if (onlyDevices) {
            inspected_ = {Place::Kind::Device, id, run.devices.front().id};
            pickedByUser_ = true;
        }
        turnTo(onlyDevices ? Page::Inspect : Page::Results);
    });
    connect(&workspace_, &Workspace::jobChanged, this, [this] {
        const QString status = workspace_.listing() ? "Waiting for the last drivers to answer…" : "Starting…";
        runBar_->setMeasuring(workspace_.measuring(), status);
        display();
        if (!workspace_.measuring() && std::exchange(closeWhenStopped_, false))
            QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    });
    connect(&workspace_, &Workspace::progressed, this,
            [this](const Progress& progress) { runBar_->setProgress(*workspace_.machine(), progress); });
    connect(&workspace_, &Workspace::jobFailed, this,
            [this](const QString& reason) { showError(this, "clgauge could not go on", reason); });
    connect(&files_, &RunFiles::statusChanged, runBar_, &RunBar::announce);
}

void MainWindow::display() {
    if (workspace_.findRecord(shownRecord_) == nullptr)
        shownRecord_ = workspace_.records().empty() ? 0 : workspace_.records().back().id;
    settleInspected();
    const bool inspecting = static_cast<Page>(tabs_->currentIndex()) == Page::Inspect;
    sidebar_->display(inspecting ? inspected_ : Place{Place::Kind::Run, shownRecord_});

    workspace_.setCheckedDevices(sidebar_->checkedDevices());
    const bool anyChecked = !sidebar_->checkedDevices().empty();
    for (QAction* action : runMenu_->actions())
        action->setEnabled(anyChecked && !workspace_.measuring());
    runQuick_->setToolTip(anyChecked ? "Run the quick suite on the checked devices" : "Check a device first");
    stop_->setEnabled(workspace_.measuring());
    refresh_->setEnabled(!workspace_.measuring());
    const RunRecord* record = workspace_.findRecord(shownRecord_);
    closeRun_->setEnabled(record != nullptr && record->state != RunRecord::State::Measuring);

    pages_->setCurrentIndex(tabs_->currentIndex());
    if (!inspecting) {
        results_->display(shownRecord_);
        return;
    }
    inspect_->display(inspected_);
    if (inspected_.kind == Place::Kind::Device && inspected_.record == 0)
        workspace_.inspect(inspected_.device);
}

void MainWindow::settleInspected() {
    const std::vector<SidebarEntry> entries =
        inspected_.record == 0 ? deviceEntries(*workspace_.machine()) : runEntries(workspace_.records());
    if (pickedByUser_ && std::any_of(entries.begin(), entries.end(),
                                     [this](const SidebarEntry& entry) { return entry.place == inspected_; }))
        return;
    const std::vector<Device>& devices = workspace_.machine()->devices;
    inspected_ = devices.empty() ? Place{} : Place{Place::Kind::Device, 0, devices.front().id};
}

void MainWindow::turnTo(Page page) {
    const QSignalBlocker once(tabs_);
    tabs_->setCurrentIndex(static_cast<int>(page));
    display();
}

void MainWindow::runSuite(Suite suite) {
    workspace_.measure({.devices = sidebar_->checkedDevices(), .suite = suite});
}

void MainWindow::setUpRun() {
    if (setup_ == nullptr) {
        setup_ = new SetupDialog(this);
        connect(setup_, &QDialog::accepted, this, [this] { workspace_.measure(setup_->plan()); });
    }
    setup_->prepare(workspace_.machine(), sidebar_->checkedDevices());
    setup_->open();
}

void MainWindow::closeShownRun() {
    files_.offerToSave({shownRecord_}, [this, id = shownRecord_] { workspace_.remove(id); });
}

void MainWindow::askToStopAndClose() {
    QMessageBox* box = messageBox(this, "Stop the run?",
                                  "A run is under way. What it has measured so far can be saved next.");
    const QPushButton* stop = box->addButton("Stop and close", QMessageBox::AcceptRole);
    box->setDefaultButton(box->addButton("Keep running", QMessageBox::RejectRole));
    connect(
        stop, &QPushButton::clicked, this,
        [this] {
            closeWhenStopped_ = workspace_.measuring();
            if (closeWhenStopped_)
                workspace_.stop();
            else
                close();
        },
        Qt::QueuedConnection);
    box->open();
}

bool MainWindow::event(QEvent* event) {
    if (event->type() == QEvent::ThemeChange && appliedTheme() == ThemeChoice::System)
        QMetaObject::invokeMethod(
            this, [] { applyTheme(appliedTheme()); }, Qt::QueuedConnection);
    return QMainWindow::event(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    QSettings().setValue(geometryKey, saveGeometry());
    QSettings().setValue(sidebarKey, splitter_->saveState());
    std::vector<int> unsaved;
    for (const RunRecord& record : workspace_.records()) {
        if (record.unsaved())
            unsaved.push_back(record.id);
    }
    event->setAccepted(mayClose_ || (!workspace_.measuring() && unsaved.empty()));
    if (event->isAccepted())
        return;
    if (workspace_.measuring())
        askToStopAndClose();
    else
        files_.offerToSave(unsaved, [this] {
            mayClose_ = true;
            close();
        });
}

} // namespace clgauge::gui
