#include "gui/sidebar/sidebar.h"

#include "gui/sidebar/sidebar_list.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/form_fields.h"
#include "text/figures.h"

#include <QAction>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScopedValueRollback>

#include <utility>

namespace clgauge::gui {
namespace {

QPushButton* headingButton(Glyph glyph, QAction* action) {
    return boundTo(glyphButton(glyph, action->toolTip()), action);
}

QLabel* sidebarNote() {
    QLabel* note = paragraph({}, TextRole::Small);
    note->setContentsMargins(9, 2, 4, 4);
    return note;
}

} // namespace

Sidebar::Sidebar(const Workspace& workspace, const WindowActions& actions)
    : workspace_(workspace), removed_(sidebarNote()),
      undoBar_(widgetOf(rowOf({{removed_, 1}, boundTo(styledButton("Undo", "link"), actions.undoDelete)}, 2,
                              {0, 6, 0, 0}))) {
    setProperty("look", "sidebar");
    setMinimumWidth(170);
    makeSection(devices_, "Devices");
    makeSection(runs_, "Runs");
    const QMargins heading{9, 10, 0, 2};
    QBoxLayout* column =
        columnOf({rowOf({plainLabel("Devices", TextRole::Section),
                         {},
                         headingButton(Glyph::Plus, actions.addMachine),
                         headingButton(Glyph::Refresh, actions.refresh)},
                        0, heading),
                  devices_.search,
                  {devices_.list, 1},
                  devices_.note,
                  rowOf({plainLabel("Runs", TextRole::Section), {}, headingButton(Glyph::Plus, actions.open)},
                        0, heading),
                  runs_.search,
                  runs_.note,
                  {runs_.list, 1}},
                 2, {8, 6, 8, 8});
    // Takes only what the lists leave.
    column->addStretch(0);
    column->addWidget(undoBar_);
    setLayout(column);

    addCheckActions();
    devices_.list->addActions({actions.changeMachine, actions.removeMachine});
    runs_.list->addActions(
        {actions.addToComparison, actions.reword, actions.addToHistory, actions.deleteRun, actions.closeRun});
    connect(&devices_.model, &SidebarModel::dataChanged, this, [this] {
        if (!displaying_)
            emit checksChanged();
    });
}

void Sidebar::makeSection(Section& section, const QString& name) {
    section.list = new SidebarList(section.model, name);
    section.search = searchOf("Search " + name.toLower());
    section.note = sidebarNote();
    connect(section.search, &QLineEdit::textChanged, this, [this, &section](const QString& words) {
        const QScopedValueRollback guard(displaying_, true);
        section.model.setSearch(words);
        select(section, true);
        showNotes();
    });
    connect(section.list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this, &section](const QItemSelection& selected) {
                // From the event loop, since showing a run changes the rows under the pointer.
                if (!displaying_ && !selected.isEmpty())
                    QMetaObject::invokeMethod(
                        this,
                        [this, place = section.model.entry(selected.indexes().front()).place] {
                            emit picked(place);
                        },
                        Qt::QueuedConnection);
            });
}

void Sidebar::addCheckActions() {
    SidebarModel& model = devices_.model;
    devices_.list->addAction("Check only this", this, [this, &model] { model.checkOnly({place_.device}); });
    devices_.list->addAction("Check those listed", this,
                             [&model] { model.checkOnly(model.listedDevices()); });
    devices_.list->addAction("Check none", this, [&model] { model.checkOnly({}); });
}

void Sidebar::display(const Place& place, int shown) {
    const QScopedValueRollback guard(displaying_, true);
    const bool moved = std::exchange(place_, place) != place;
    takeEntries(place.record == shown ? place : Place{Place::Kind::Run, shown});
    select(devices_, moved);
    select(runs_, moved);
    devices_.list->actions().front()->setEnabled(place.kind == Place::Kind::Device);
    showNotes();
}

void Sidebar::takeEntries(const Place& expanded) {
    const MachineListing& machines = workspace_.machines();
    if (std::exchange(machine_, workspace_.machine()) != workspace_.machine())
        devices_.model.setEntries(deviceEntries(*machine_, [&](const std::string& host) -> QString {
            if (machines.uncontacted().contains(host))
                return "Not connected";
            return !machines.connecting(host) ? ""
                   : machines.paused()        ? "Connects after the run"
                                              : "Connecting…";
        }));
    const RunRecord* record = workspace_.findRecord(expanded.record);
    const std::tuple from{workspace_.library().revision(), expanded, record != nullptr && record->run};
    if (std::exchange(runsFrom_, from) != from)
        runs_.model.setEntries(runEntries(workspace_.records(), expanded));
}

void Sidebar::select(Section& section, bool reveal) {
    constexpr std::size_t fewEntries = 10;
    section.search->setVisible(section.model.entries().size() > fewEntries ||
                               !section.search->text().isEmpty());
    section.list->setVisible(section.model.rowCount() > 0);
    const QModelIndex index = section.model.indexOf(place_);
    // A list that changes by itself must stay where the user has scrolled to.
    section.list->setAutoScroll(reveal);
    if (!index.isValid())
        section.list->clearSelection();
    else if (!section.list->selectionModel()->isSelected(index))
        section.list->setCurrentIndex(index);
    section.list->setAutoScroll(true);
}

void Sidebar::showNotes() {
    QString devices;
    if (workspace_.jobs().listing())
        devices = "Asking the drivers…";
    else if (devices_.model.rowCount() == 0)
        devices = devices_.model.entries().empty() ? "No device was found." : "No device has those words.";
    else if (const std::size_t count = workspace_.machines().unansweredCount(); count > 1)
        devices = "Connecting to " + toQt(formatCount(count, "machine")) + "…";
    showText(devices_.note, devices);

    QString runs = workspace_.library().historyProblem();
    if (runs.isEmpty() && runs_.model.rowCount() == 0 && !runs_.model.entries().empty())
        runs = "No run has those words.";
    showText(runs_.note, runs);

    constexpr int longestTitle = 60;
    const std::optional<QString> removed = workspace_.edits().lastRemoved();
    removed_->setText("Deleted: " + removed.value_or(QString()).left(longestTitle));
    undoBar_->setVisible(removed.has_value());
}

} // namespace clgauge::gui
