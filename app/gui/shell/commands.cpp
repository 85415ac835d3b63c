#include "gui/shell/commands.h"

#include "gui/compare/compare_page.h"
#include "gui/help/manual_window.h"
#include "gui/history/rename_dialog.h"
#include "gui/inspect/inspect_page.h"
#include "gui/kernel/kernel_page.h"
#include "gui/kernel/reopened_setup.h"
#include "gui/machines/machine_dialog.h"
#include "gui/machines/remembered_machines.h"
#include "gui/recording/program_page.h"
#include "gui/run/run_page.h"
#include "gui/run/setup_dialog.h"
#include "gui/style/plain_text.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/workspace/recording_job.h"
#include "supervisor/jobs/continuation.h"
#include "text/figures.h"

#include <QDesktopServices>
#include <QDir>
#include <QMenu>
#include <QUrl>

namespace clgauge::gui {
namespace {

/// The action is a child of the window, so the connection ends with that.
void whenTriggered(QAction* action, std::function<void()> act) {
    QObject::connect(action, &QAction::triggered, action, std::move(act));
}

/// In the order of Page.
constexpr std::array<const char*, pageTitles.size()> manualPageNames{
    "window.md", "results.md", "comparing.md", "kernels.md", "recording.md"};

} // namespace

Commands::Commands(QWidget* window, Workspace& workspace, Selection& selection, const WindowActions& actions,
                   RunFiles& files, Pages& pages)
    : window_(window), workspace_(workspace), selection_(selection), actions_(actions), files_(files),
      pages_(pages) {
    whenTriggered(actions_.open, [this] {
        askForFilesToOpen(window_, "Open", "Runs, recordings and kernels (*.json *.cl *.ocl);;All files (*)",
                          [this](const QStringList& paths) { files_.open(paths); });
    });
    for (const auto& offer : actions_.exports)
        whenTriggered(offer.second, [this, format = offer.first] { exportAs(*format); });

    whenTriggered(actions_.runQuick,
                  [this] { workspace_.jobs().measure({.devices = workspace_.checkedDevices()}); });
    whenTriggered(actions_.runFull, [this] {
        workspace_.jobs().measure({.devices = workspace_.checkedDevices(), .suite = Suite::Full});
    });
    whenTriggered(actions_.setUp, [this] { setUpRun(); });
    whenTriggered(actions_.record, [this] { pages_.program()->askToRecord(); });
    whenTriggered(actions_.stop, [this] {
        workspace_.jobs().stop();
        workspace_.recorder().stop();
    });
    whenTriggered(actions_.refresh, [this] { workspace_.jobs().refresh(); });

    for (std::size_t index = 0; index < actions_.pages.size(); ++index)
        whenTriggered(actions_.pages.at(index),
                      [this, index] { selection_.turnTo(static_cast<Page>(index)); });
    whenTriggered(actions_.saveSource, [this] { pages_.kernel()->saveSource(); });
    whenTriggered(actions_.search, [this] { search(); });
    whenTriggered(actions_.manual, [this] {
        showManual(window_, manualPageNames.at(static_cast<std::size_t>(selection_.page())));
    });
    connectRunActions();
    connectMachineActions();
}

void Commands::connectRunActions() {
    RunLibrary& library = workspace_.library();
    QObject::connect(&files_, &RunFiles::comparisonOpened, window_,
                     [this](const OpenedRuns& saved, const std::vector<int>& records) {
                         pages_.compare()->reopen(saved, records);
                         selection_.turnTo(Page::Compare);
                     });
    whenTriggered(actions_.reword, [this, &library] {
        askToReword(window_, *library.find(selection_.run()),
                    [this, id = selection_.run()](const RunWording& wording) {
                        workspace_.edits().reword(id, wording);
                    });
    });
    whenTriggered(actions_.reopenKernel, [this] {
        selection_.turnTo(Page::Kernel);
        pages_.kernel()->reopen(selection_.run());
    });
    whenTriggered(actions_.continueRun, [this] { workspace_.jobs().continueRun(selection_.run()); });
    whenTriggered(actions_.addToHistory, [this] { workspace_.edits().add(selection_.run()); });
    whenTriggered(actions_.deleteRun, [this] {
        selection_.expectDeletion();
        workspace_.edits().remove(selection_.run());
    });
    whenTriggered(actions_.undoDelete, [this] { workspace_.edits().undoRemoval(); });
    whenTriggered(actions_.closeRun, [this, &library] {
        files_.offerToSave({selection_.run()}, [&library, id = selection_.run()] { library.close(id); });
    });
    whenTriggered(actions_.showFolder, [&library] {
        QDir().mkpath(library.historyFolder());
        QDesktopServices::openUrl(QUrl::fromLocalFile(library.historyFolder()));
    });
    whenTriggered(actions_.addToComparison, [this] {
        pages_.compare()->askWhatToCompareWith(selection_.run(),
                                               [this] { selection_.turnTo(Page::Compare); });
    });
}

void Commands::connectMachineActions() {
    whenTriggered(actions_.addMachine, [this] { askForMachines(nullptr); });
    whenTriggered(actions_.connectMachines, [this] { workspace_.machines().connectUncontacted(); });
    whenTriggered(actions_.changeMachine, [this] { askForMachines(selection_.machine()); });
    whenTriggered(actions_.removeMachine, [this] {
        std::vector<Machine> machines = workspace_.machines().machines();
        std::erase(machines, *selection_.machine());
        setMachines(machines);
    });
    whenTriggered(actions_.removeMachines, [this] {
        const QString count = toQt(formatCount(workspace_.machines().machines().size(), "other machine"));
        confirm(window_, "Remove all machines?",
                "clgauge will forget " + count + ". The runs made there stay in the history.", "Remove",
                "Cancel", [this] { setMachines({}); });
    });
}

void Commands::enable() {
    const bool measuring = workspace_.busy();
    const bool anyChecked = !workspace_.checkedDevices().empty();
    for (QAction* action : actions_.runMenu->actions())
        action->setEnabled(anyChecked && !measuring);
    actions_.runQuick->setToolTip(anyChecked ? "Run the quick suite on the checked devices"
                                             : "Check a device first");
    actions_.record->setEnabled(!measuring);
    actions_.stop->setEnabled(measuring);
    actions_.refresh->setEnabled(!measuring);
    for (QAction* action : {actions_.changeMachine, actions_.removeMachine})
        action->setEnabled(selection_.machine() != nullptr && !measuring);
    actions_.connectMachines->setEnabled(!workspace_.machines().uncontacted().empty());
    actions_.removeMachines->setEnabled(!workspace_.machines().machines().empty() && !measuring);

    const RunLibrary& library = workspace_.library();
    const RunRecord* record = library.find(selection_.run());
    const bool hasHistory = !library.historyFolder().isEmpty();
    const bool readable = record != nullptr && record->state != RunRecord::State::Damaged;
    const bool inView = record != nullptr && selection_.place().record != 0;
    const bool loose = record != nullptr && record->outsideHistory();
    actions_.reword->setEnabled(inView && readable && record->atRestInHistory());
    actions_.reopenKernel->setEnabled(inView && record->state != RunRecord::State::Measuring && record->run &&
                                      record->run->plan && canBeReopened(*record->run->plan));
    actions_.continueRun->setEnabled(inView && !measuring && record->state != RunRecord::State::Elsewhere &&
                                     record->run && canBeContinued(*record->run));
    actions_.deleteRun->setEnabled(inView && record->atRestInHistory());
    actions_.addToHistory->setEnabled(inView && loose && hasHistory);
    actions_.closeRun->setEnabled(loose);
    actions_.addToComparison->setEnabled(inView && readable);
    actions_.undoDelete->setEnabled(workspace_.edits().lastRemoved().has_value());
    actions_.showFolder->setEnabled(hasHistory);

    // The keys for saving and finding act on what is in view.
    const bool editing = selection_.page() == Page::Kernel;
    actions_.saveSource->setEnabled(editing);
    actions_.saveSource->setShortcut(editing ? QKeySequence::Save : QKeySequence());
    actions_.search->setText(editing ? "&Find in the source" : "&Search");
    for (const auto& [format, action] : actions_.exports) {
        if (format == &runFileFormat())
            action->setShortcut(editing ? QKeySequence() : QKeySequence::Save);
    }
}

void Commands::enableExports() {
    if (selection_.page() == Page::Program) {
        enableProgramExports();
        return;
    }
    const RunRecord* record = workspace_.findRecord(selection_.run());
    const bool readable = record != nullptr && record->state != RunRecord::State::Damaged;
    const bool comparing = selection_.page() == Page::Compare;
    const bool compared = comparing && pages_.compare()->comparison();
    constexpr int longestTitle = 40;
    QString subject =
        record != nullptr ? record->title().left(longestTitle).replace('&', "&&") : "The list of devices";
    if (comparing)
        subject = compared ? "This comparison" : "Nothing is being compared";
    actions_.exportSubject->setText(subject);
    for (const auto& [format, action] : actions_.exports)
        action->setEnabled(comparing
                               ? compared && (format == &pdfFormat || format->renderComparison != nullptr)
                               : record == nullptr || readable);
}

void Commands::enableProgramExports() {
    const bool one = pages_.program()->shownEntry() != nullptr;
    const bool two = pages_.program()->comparison() != nullptr;
    actions_.exportSubject->setText(one   ? "This recording"
                                    : two ? "This comparison"
                                          : "No recording is in view");
    for (const auto& [format, action] : actions_.exports)
        action->setEnabled(one || (two && (format == &pdfFormat || format->renderRecordings != nullptr)));
}

void Commands::search() {
    if (selection_.page() == Page::Kernel) {
        pages_.kernel()->startFinding();
        return;
    }
    if (selection_.page() == Page::Compare && pages_.compare()->comparison()) {
        pages_.compare()->focusSearch();
        return;
    }
    if (selection_.page() == Page::Results && pages_.results()->focusFilter())
        return;
    selection_.turnTo(Page::Inspect);
    pages_.inspect()->focusSearch();
}

void Commands::setUpRun() {
    if (setup_ == nullptr) {
        setup_ = new SetupDialog(window_);
        QObject::connect(setup_, &QDialog::accepted, window_,
                         [this] { workspace_.jobs().measure(setup_->plan()); });
    }
    const MachineListing& machines = workspace_.machines();
    setup_->prepare(std::make_shared<const Run>(machines.partFor(workspace_.checkedDevices())),
                    workspace_.checkedDevices(), machines.machines());
    setup_->open();
}

void Commands::exportAs(const ExportFormat& format) {
    if (selection_.page() == Page::Program && pages_.program()->comparison())
        files_.askToExport(pages_.program()->comparison(), format);
    else if (selection_.page() == Page::Program)
        files_.askToExport(*pages_.program()->shownEntry(), format);
    else if (selection_.page() == Page::Compare)
        files_.askToExport(pages_.compare()->comparison(), pages_.compare()->shown(), format);
    else
        files_.askToExport(selection_.run(), format);
}

void Commands::askForMachines(const Machine* changed) {
    auto* dialog = new MachineDialog(window_, workspace_.machines().machines(), changed);
    QObject::connect(dialog, &QDialog::accepted, window_, [this, dialog] {
        setMachines(dialog->machines());
        selection_.pick({.kind = Place::Kind::Host, .host = dialog->firstLabel()});
    });
    dialog->open();
}

void Commands::setMachines(const std::vector<Machine>& machines) {
    rememberChange(workspace_.machines().machines(), machines);
    workspace_.machines().setMachines(machines);
}

} // namespace clgauge::gui
