#include "gui/shell/main_window.h"

#include "embedded/clgauge_png.h"
#include "gui/compare/compare_page.h"
#include "gui/kernel/kernel_page.h"
#include "gui/machines/remembered_machines.h"
#include "gui/recording/program_page.h"
#include "gui/run/run_bar.h"
#include "gui/sidebar/sidebar.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/notice_panel.h"
#include "gui/widgets/saved_event.h"
#include "gui/workspace/recording_job.h"
#include "text/lists.h"

#include <QCloseEvent>
#include <QCoreApplication>
#include <QMimeData>
#include <QScopedValueRollback>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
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
    : workspace_(withRememberedMachines(std::move(options)), historyFolder) {
    setWindowTitle("clgauge");
    QPixmap icon;
    icon.loadFromData(QByteArray::fromStdString(std::string(embedded::clgauge_png)));
    setWindowIcon(icon);
    setAcceptDrops(true);
    QCoreApplication::instance()->installEventFilter(this);
    // The drivers start up while the pages are being made, but only after the menu bar. Without a session
    // bus, making that has libdbus read a pipe to its end, which never comes if a worker has inherited it.
    workspace_.jobs().refresh();
    arrange();
    followWorkspace();
    followRecordings();

    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray()))
        resize(QSize(1360, 900).boundedTo(screen()->availableSize() * 0.95));
    splitter_->restoreState(QSettings().value(sidebarKey).toByteArray());
    tabs_->setFocus();
    display();
}

MainWindow::~MainWindow() {
    // The pages refer to members, which would otherwise go first, and a page may change them as it goes.
    workspace_.disconnect(this);
    workspace_.jobs().disconnect(this);
    delete takeCentralWidget();
}

void MainWindow::arrange() {
    sidebar_ = new Sidebar(workspace_, actions_);
    tabs_ = tabsOf("Pages", QStringList(pageTitles.begin(), pageTitles.end()));
    tabs_->setProperty("look", "pages");
    tabs_->setFont(fontOf(TextRole::Strong));
    tabs_->setUsesScrollButtons(false);
    runBar_ = new RunBar(actions_.runQuick, actions_.stop, actions_.runMenu, actions_.exportMenu);

    QWidget* right =
        widgetOf(columnOf({rowOf({tabs_, {runBar_, 1}}), {pages_, 1}}, gutter, {gutter, gutter, 16, 14}));
    splitter_ = splitterOf(Qt::Horizontal, {{sidebar_, 246}, {right, 600}});
    splitter_->setHandleWidth(4);
    splitter_->setStretchFactor(1, 1);
    setCentralWidget(splitter_);

    connect(tabs_, &QTabBar::currentChanged, this,
            [this](int index) { selection_.turnTo(static_cast<Page>(index)); });
    connect(sidebar_, &Sidebar::checksChanged, this, &MainWindow::display);
    connect(sidebar_, &Sidebar::picked, &selection_, &Selection::pick);
    connect(&selection_, &Selection::changed, this, &MainWindow::display);
    connect(pages_, &Pages::comparisonChanged, this, [this] { commands_.enableExports(); });
}

void MainWindow::followWorkspace() {
    connect(&workspace_, &Workspace::changed, this, &MainWindow::display);
    connect(&workspace_.library(), &RunLibrary::added, this, &MainWindow::showRun);
    connect(&workspace_.edits(), &HistoryEdits::failed, this,
            [this](const QString& title, const QString& reason) { showError(this, title, reason); });
    connect(&workspace_.jobs(), &JobQueue::changed, this, &MainWindow::followJob);
    connect(&workspace_.jobs(), &JobQueue::progressed, this,
            [this](const Progress& progress) { runBar_->setProgress(*workspace_.machine(), progress); });
    connect(&workspace_.jobs(), &JobQueue::failed, this,
            [this](const QString& reason) { showError(this, "clgauge could not go on", reason); });
    connect(&selection_, &Selection::deviceInView, &workspace_.jobs(), &JobQueue::inspect);
    connect(&files_, &RunFiles::statusChanged, runBar_, &RunBar::announce);
    connect(&files_, &RunFiles::added, this, &MainWindow::display);
    connect(&files_, &RunFiles::referenceNamed, this, &MainWindow::showRun);
    connect(&files_, &RunFiles::kernelNamed, this, [this](const QString& path) {
        selection_.turnTo(Page::Kernel);
        pages_->kernel()->open(path);
    });
}

void MainWindow::followRecordings() {
    connect(&workspace_.recordings(), &RecordingLibrary::added, this, [this](int id) {
        pages_->program()->showRecording(id);
        selection_.turnTo(Page::Program);
    });
    connect(&workspace_.recorder(), &RecordingJob::captured, this,
            [this](const QString& setup, const std::string& device, const std::vector<std::string>& remarks) {
                if (findDevice(*workspace_.machine(), device) != nullptr)
                    sidebar_->checkOnly(device);
                emit files_.kernelNamed(setup);
                runBar_->announceFile(setup);
                if (remarks.size() > 1)
                    showNotices(this, "The launch is captured",
                                mapped(remarks,
                                       [](const std::string& remark) { return Notice{.sentence = remark}; }));
            });
}

void MainWindow::display() {
    if (files_.adding())
        return;
    selection_.settle();
    const QSignalBlocker once(tabs_);
    tabs_->setCurrentIndex(static_cast<int>(selection_.page()));
    sidebar_->display(selection_.place(), selection_.run());
    workspace_.setCheckedDevices(sidebar_->checkedDevices());
    commands_.enable();
    pages_->display();
    commands_.enableExports();
}

void MainWindow::showRun(int id) {
    // A file that is opened on the Compare page is meant to be compared.
    const RunRecord& record = *workspace_.findRecord(id);
    const bool compared = selection_.page() == Page::Compare && record.source == RunRecord::Source::File;
    const bool besideEditor = selection_.page() == Page::Kernel &&
                              record.state == RunRecord::State::Measuring && record.run && record.run->plan &&
                              record.run->plan->kernel;
    if (compared)
        pages_->compare()->add(id);
    selection_.showRun(id, compared || besideEditor);
}

void MainWindow::followJob() {
    const QString status =
        workspace_.jobs().listing() ? "Waiting for the last drivers to answer…" : "Starting…";
    runBar_->setMeasuring(workspace_.jobs().measuring(), status);
    display();
    if (!workspace_.jobs().measuring() && std::exchange(closeWhenStopped_, false))
        QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
}

void MainWindow::stopAndClose() {
    closeWhenStopped_ = workspace_.jobs().measuring();
    if (closeWhenStopped_)
        workspace_.jobs().stop();
    else
        close();
}

bool MainWindow::event(QEvent* event) {
    if (event->type() == QEvent::ThemeChange && appliedTheme() == ThemeChoice::System)
        QMetaObject::invokeMethod(
            this, [] { applyTheme(appliedTheme()); }, Qt::QueuedConnection);
    if (event->type() == QEvent::WindowActivate)
        workspace_.library().lookAgain();
    if (event->type() == SavedEvent::kind())
        runBar_->announceFile(static_cast<SavedEvent*>(event)->path);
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

bool MainWindow::askAboutRecordings() {
    const auto letGo = [this] {
        const QScopedValueRollback once(recordingsMayGo_, true);
        close();
    };
    const bool running = workspace_.recorder().running();
    if (recordingsMayGo_ || mayClose_ || (!running && !workspace_.recordings().anyUnsaved()))
        return false;
    if (running)
        confirm(this, "Stop the program?",
                "A program is running. Stopping it keeps what has been recorded so far.", "Stop and close",
                "Keep running", letGo);
    else
        confirm(this, "Lose a recording?",
                "The history could not take a recording. Export it as JSON to keep it.", "Close anyway",
                "Cancel", letGo);
    return true;
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (askAboutRecordings()) {
        event->ignore();
        return;
    }
    QSettings().setValue(geometryKey, saveGeometry());
    QSettings().setValue(sidebarKey, splitter_->saveState());
    const std::vector<int> unsaved =
        mapped(allWhere(workspace_.records(), &RunRecord::unsaved), &RunRecord::id);
    event->setAccepted(mayClose_ || (!workspace_.jobs().measuring() && unsaved.empty()));
    if (event->isAccepted())
        return;
    if (workspace_.jobs().measuring())
        confirm(this, "Stop the run?", "A run is under way. Stopping keeps what it has measured so far.",
                "Stop and close", "Keep running", [this] { stopAndClose(); });
    else
        files_.offerToSave(unsaved, [this] {
            mayClose_ = true;
            close();
        });
}

} // namespace clgauge::gui
