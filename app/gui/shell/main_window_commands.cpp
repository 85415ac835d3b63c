// The part of MainWindow that carries out the menus' commands.

#include "gui/shell/main_window.h"

#include "gui/compare/compare_page.h"
#include "gui/history/rename_dialog.h"
#include "gui/inspect/inspect_page.h"
#include "gui/kernel/kernel_page.h"
#include "gui/machines/machine_dialog.h"
#include "gui/machines/remembered_machines.h"
#include "gui/run/setup_dialog.h"
#include "gui/style/plain_text.h"
#include "text/figures.h"

#include <QDesktopServices>
#include <QDir>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QUrl>

#include <algorithm>

namespace clgauge::gui {
namespace {

/// The action is a child of the window, so the connection ends with that.
void whenTriggered(QAction* action, std::function<void()> act) {
    QObject::connect(action, &QAction::triggered, action, std::move(act));
}

} // namespace

void MainWindow::connectActions() {
    whenTriggered(actions_.open, [this] {
        askForFilesToOpen(this, "Open", "Runs and kernels (*.json *.cl *.ocl);;All files (*)",
                          [this](const QStringList& paths) { openFiles(paths); });
    });
    connect(&files_, &RunFiles::kernelNamed, this, [this](const QString& path) {
        turnTo(Page::Kernel);
        kernelPage()->open(path);
    });
    for (const auto& offer : actions_.exports)
        whenTriggered(offer.second, [this, format = offer.first] { exportAs(*format); });

    whenTriggered(actions_.runQuick,
                  [this] { workspace_.measure({.devices = workspace_.checkedDevices()}); });
    whenTriggered(actions_.runFull, [this] {
        workspace_.measure({.devices = workspace_.checkedDevices(), .suite = Suite::Full});
    });
    whenTriggered(actions_.setUp, [this] { setUpRun(); });
    whenTriggered(actions_.stop, [this] { workspace_.stop(); });
    whenTriggered(actions_.refresh, [this] { workspace_.refresh(); });

    for (std::size_t index = 0; index < actions_.pages.size(); ++index)
        whenTriggered(actions_.pages.at(index), [this, index] { turnTo(static_cast<Page>(index)); });
    whenTriggered(actions_.search, [this] {
        turnTo(Page::Inspect);
        inspectPage()->focusSearch();
    });
    connectRunActions();
    connectMachineActions();
}

void MainWindow::connectRunActions() {
    RunLibrary& library = workspace_.library();
    whenTriggered(actions_.reword, [this, &library] {
        askToReword(
            this, *library.find(shownRecord_),
            [&library, id = shownRecord_](const RunWording& wording) { library.reword(id, wording); });
    });
    whenTriggered(actions_.addToHistory, [this, &library] { library.addToHistory(shownRecord_); });
    whenTriggered(actions_.deleteRun, [this] { deleteShownRun(); });
    whenTriggered(actions_.undoDelete, [&library] { library.undoRemoval(); });
    whenTriggered(actions_.closeRun, [this, &library] {
        files_.offerToSave({shownRecord_}, [&library, id = shownRecord_] { library.close(id); });
    });
    whenTriggered(actions_.showFolder, [&library] {
        QDir().mkpath(library.historyFolder());
        QDesktopServices::openUrl(QUrl::fromLocalFile(library.historyFolder()));
    });
    whenTriggered(actions_.addToComparison, [this] {
        comparePage()->add(shownRecord_);
        turnTo(Page::Compare);
    });
}

void MainWindow::connectMachineActions() {
    whenTriggered(actions_.addMachine, [this] { askForMachines(nullptr); });
    whenTriggered(actions_.changeMachine, [this] { askForMachines(inspectedMachine()); });
    whenTriggered(actions_.removeMachine, [this] {
        std::vector<Machine> machines = workspace_.machines().machines();
        std::erase(machines, *inspectedMachine());
        setMachines(machines);
    });
    whenTriggered(actions_.removeMachines, [this] { askToRemoveMachines(); });
}

void MainWindow::enableActions() {
    const bool measuring = workspace_.measuring();
    const bool anyChecked = !workspace_.checkedDevices().empty();
    for (QAction* action : actions_.runMenu->actions())
        action->setEnabled(anyChecked && !measuring);
    actions_.runQuick->setToolTip(anyChecked ? "Run the quick suite on the checked devices"
                                             : "Check a device first");
    actions_.stop->setEnabled(measuring);
    actions_.refresh->setEnabled(!measuring);
    for (QAction* action : {actions_.changeMachine, actions_.removeMachine})
        action->setEnabled(inspectedMachine() != nullptr && !measuring);
    actions_.removeMachines->setEnabled(!workspace_.machines().machines().empty() && !measuring);

    const RunLibrary& library = workspace_.library();
    const RunRecord* record = library.find(shownRecord_);
    const bool hasHistory = !library.historyFolder().isEmpty();
    const bool readable = record != nullptr && record->state != RunRecord::State::Damaged;
    const bool inView =
        record != nullptr && (page() == Page::Results || (page() == Page::Inspect && inspected_.record != 0));
    const bool loose = record != nullptr && record->outsideHistory();
    actions_.reword->setEnabled(inView && readable && record->atRestInHistory());
    actions_.deleteRun->setEnabled(inView && record->atRestInHistory());
    actions_.addToHistory->setEnabled(inView && loose && hasHistory);
    actions_.closeRun->setEnabled(loose);
    actions_.addToComparison->setEnabled(inView && readable);
    actions_.undoDelete->setEnabled(library.lastRemoved().has_value());
    actions_.showFolder->setEnabled(hasHistory);

    const bool comparing = page() == Page::Compare;
    const bool compared = comparing && compare_ != nullptr && compare_->comparison();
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

void MainWindow::setUpRun() {
    if (setup_ == nullptr) {
        setup_ = new SetupDialog(this);
        connect(setup_, &QDialog::accepted, this, [this] { workspace_.measure(setup_->plan()); });
    }
    const MachineListing& machines = workspace_.machines();
    setup_->prepare(std::make_shared<const Run>(machines.partFor(workspace_.checkedDevices())),
                    workspace_.checkedDevices(), machines.machines());
    setup_->open();
}

void MainWindow::exportAs(const ExportFormat& format) {
    if (page() == Page::Compare)
        files_.askToExport(compare_->comparison(), compare_->shown(), format);
    else
        files_.askToExport(shownRecord_, format);
}

void MainWindow::deleteShownRun() {
    const RunRecord* record = workspace_.findRecord(shownRecord_);
    const RunRecord* older = record != workspace_.records().data() ? record - 1 : nullptr;
    afterShown_ = older != nullptr && older->source == RunRecord::Source::History ? older->id : 0;
    workspace_.library().remove(shownRecord_);
}

void MainWindow::askForMachines(const Machine* changed) {
    auto* dialog = new MachineDialog(this, workspace_.machines().machines(), changed);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        setMachines(dialog->machines());
        const std::vector<Machine>& machines = dialog->machines();
        const auto first = std::find(machines.begin(), machines.end(), dialog->firstTyped());
        pick({.kind = Place::Kind::Host,
              .host = labelsOf(machines).at(static_cast<std::size_t>(first - machines.begin()))});
    });
    dialog->open();
}

void MainWindow::askToRemoveMachines() {
    QMessageBox* box = messageBox(
        this, "Remove all machines?",
        "clgauge will forget " + toQt(formatCount(workspace_.machines().machines().size(), "other machine")) +
            ". The runs made there stay in the history.");
    connect(box->addButton("Remove", QMessageBox::DestructiveRole), &QPushButton::clicked, this,
            [this] { setMachines({}); });
    box->setDefaultButton(box->addButton(QMessageBox::Cancel));
    box->open();
}

void MainWindow::setMachines(const std::vector<Machine>& machines) {
    rememberChange(workspace_.machines().machines(), machines);
    workspace_.machines().setMachines(machines);
}

const Machine* MainWindow::inspectedMachine() const {
    if (page() != Page::Inspect || inspected_.record != 0)
        return nullptr;
    const Device* device = findDevice(*workspace_.machine(), inspected_.device);
    return workspace_.machines().machineOf(device != nullptr ? device->host : inspected_.host);
}

} // namespace clgauge::gui
