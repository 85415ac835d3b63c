#include "gui/shell/main_window.h"

#include "embedded/clgauge_png.h"
#include "gui/machines/remembered_machines.h"
#include "gui/run/run_bar.h"
#include "gui/sidebar/sidebar.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"

#include <QCloseEvent>
#include <QCoreApplication>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

namespace clgauge::gui {
namespace {

constexpr const char* geometryKey = "layout/geometry";
constexpr const char* sidebarKey = "layout/sidebar";

SupervisorOptions withRememberedMachines(SupervisorOptions options) {
    options.machines = withMachines(rememberedMachines(), options.machines);
    return options;
}

QStringList droppedFiles(const QDropEvent& event) {
    QStringList paths;
    for (const QUrl& url : event.mimeData()->urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

} // namespace

MainWindow::MainWindow(SupervisorOptions options, const QString& historyFolder)
    : workspace_(withRememberedMachines(std::move(options)), historyFolder), files_(workspace_, this),
      actions_(this) {
    setWindowTitle("clgauge");
    QPixmap icon;
    icon.loadFromData(QByteArray::fromStdString(std::string(embedded::clgauge_png)));
    setWindowIcon(icon);
    setAcceptDrops(true);
    QCoreApplication::instance()->installEventFilter(this);
    // The drivers start up while the pages are being made, but only after the menu bar. Without a session
    // bus, making that has libdbus read a pipe to its end, which never comes if a worker has inherited it.
    workspace_.refresh();
    arrange();
    connectActions();
    followWorkspace();

    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray()))
        resize(QSize(1360, 900).boundedTo(screen()->availableSize() * 0.95));
    splitter_->restoreState(QSettings().value(sidebarKey).toByteArray());
    tabs_->setFocus();
    display();
}

MainWindow::~MainWindow() {
    // The pages refer to members, which would otherwise go first, and a page may change them as it goes.
    workspace_.disconnect(this);
    delete takeCentralWidget();
}

void MainWindow::arrange() {
    sidebar_ = new Sidebar(workspace_, actions_);
    tabs_ = new QTabBar;
    tabs_->setProperty("look", "pages");
    tabs_->setAccessibleName("Pages");
    tabs_->setFont(fontOf(TextRole::Strong));
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);
    for (const char* title : pageTitles)
        tabs_->addTab(title);
    runBar_ = new RunBar(actions_.runQuick, actions_.stop, actions_.runMenu, actions_.exportMenu);
    pages_ = new QStackedWidget;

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
    connect(sidebar_, &Sidebar::picked, this, &MainWindow::pick);
}

void MainWindow::followWorkspace() {
    connect(&workspace_, &Workspace::machineChanged, this, &MainWindow::display);
    connect(&workspace_, &Workspace::recordsChanged, this, &MainWindow::display);
    connect(&workspace_, &Workspace::recordAdded, this, &MainWindow::showRun);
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
    connect(&workspace_.library(), &RunLibrary::failed, this,
            [this](const QString& title, const QString& reason) { showError(this, title, reason); });
    connect(&files_, &RunFiles::statusChanged, runBar_, &RunBar::announce);
    connect(&files_, &RunFiles::added, this, &MainWindow::display);
    connect(&files_, &RunFiles::referenceNamed, this, &MainWindow::showRun);
}

void MainWindow::askToStopAndClose() {
    QMessageBox* box =
        messageBox(this, "Stop the run?", "A run is under way. Stopping keeps what it has measured so far.");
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
    if (event->type() == QEvent::WindowActivate)
        workspace_.library().lookAgain();
    return QMainWindow::event(event);
}

// macOS tells the application of a file that was opened in the Finder or dropped on the Dock.
bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::FileOpen)
        return QMainWindow::eventFilter(watched, event);
    openFiles({static_cast<QFileOpenEvent*>(event)->file()});
    return true;
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    // A file manager would delete a file that it takes to have been moved.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!droppedFiles(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    openFiles(droppedFiles(*event));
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
