#include "gui/recording/program_page.h"

#include "gui/recording/compared_recordings.h"
#include "gui/recording/recording_progress.h"
#include "gui/recording/recording_view.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/plain_text.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/notice_panel.h"
#include "gui/widgets/placeholder.h"

#include <QComboBox>
#include <QMenu>
#include <QPushButton>
#include <QStackedWidget>

#include <tuple>
#include <utility>

namespace clgauge::gui {

ProgramPage::ProgramPage(Workspace& workspace, const WindowActions& actions)
    : workspace_(workspace), library_(workspace.recordings()), actions_(actions), chooser_(new QComboBox),
      again_(styledButton("Record again…", "link")), compare_(styledButton("Compare with…", "link")),
      compareMenu_(new QMenu(compare_)), swap_(styledButton("Swap", "link")),
      alone_(styledButton("End the comparison", "link")), remove_(styledButton({}, "link")),
      header_(makeHeader()), body_(new QStackedWidget), placeholder_(new Placeholder),
      progress_(new RecordingProgressView(workspace.recorder(), actions.stop)),
      view_(new RecordingView(actions.enlarge)), compared_(new ComparedRecordings) {
    for (QWidget* part : std::initializer_list<QWidget*>{placeholder_, progress_, view_, compared_})
        body_->addWidget(part);
    setLayout(columnOf({header_, {body_, 1}}));

    connect(view_, &RecordingView::tuningWanted, this,
            [this](const WantedLaunch& launch) { askToRun(library_.find(shown_), launch); });
    connect(&workspace.recorder(), &RecordingJob::failed, this,
            [this](const QString& title, const QString& reason, const QString& output) {
                showNotices(this, title,
                            {{.severity = Severity::Error,
                              .sentence = reason.toStdString(),
                              .details = output.toStdString()}});
            });
    connect(&workspace.recorder(), &RecordingJob::changed, this, [this] {
        if (!workspace_.recorder().running()) {
            running_.reset();
            compareNext_ = 0;
        }
    });
}

QWidget* ProgramPage::makeHeader() {
    chooser_->setAccessibleName("Recordings");
    chooser_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    chooser_->setMinimumContentsLength(12);
    chooser_->setMaxVisibleItems(20);
    chooser_->setMaximumWidth(380);
    swap_->hide();
    alone_->hide();
    QPushButton* record = boundTo(styledButton("New…", "link"), actions_.record);
    record->setToolTip("Record a program");

    connect(chooser_, &QComboBox::activated, this,
            [this](int index) { choose(chooser_->itemData(index).toInt(), other_); });
    connect(again_, &QPushButton::clicked, this, [this] { askToRun(library_.find(shown_), std::nullopt); });
    connect(compare_, &QPushButton::clicked, this, &ProgramPage::fillCompareMenu);
    attachMenu(compare_, compareMenu_);
    connect(swap_, &QPushButton::clicked, this, [this] {
        swapped_ = !swapped_;
        emit changed();
    });
    connect(alone_, &QPushButton::clicked, this, [this] { choose(shown_, 0); });
    connect(remove_, &QPushButton::clicked, this, &ProgramPage::askToRemove);
    return widgetOf(rowOf({{chooser_, 3}, {}, swap_, alone_, record, again_, compare_, remove_}, 6));
}

void ProgramPage::fillCompareMenu() {
    constexpr int mostOffered = 20;
    compareMenu_->clear();
    for (const RecordingEntry& entry : library_.entries()) {
        if (entry.id == shown_ || compareMenu_->actions().size() == mostOffered)
            continue;
        compareMenu_->addAction(entry.title().replace('&', "&&"), this,
                                [this, id = entry.id] { choose(shown_, id); });
    }
    compareMenu_->addSeparator();
    compareMenu_->addAction("A file…", this, [this] {
        askWhatToOpen(window(), "Compare with", "Recordings (*.json);;All files (*)",
                      [this](const QString& path) { choose(shown_, library_.addFile(path)); });
    });
}

void ProgramPage::showEvent(QShowEvent* /*event*/) {
    library_.lookAgain();
}

void ProgramPage::choose(int shown, int other) {
    shown_ = shown;
    other_ = other;
    swapped_ = false;
    emit changed();
}

void ProgramPage::showRecording(int id) {
    if (running_ && !workspace_.recorder().running())
        rememberCommand({running_->line, running_->folder, library_.find(id)->path});
    shown_ = id;
    swapped_ = false;
    other_ = workspace_.recorder().running() ? 0 : std::exchange(compareNext_, 0);
}

void ProgramPage::askToRecord() {
    askToRun(nullptr, std::nullopt);
}

void ProgramPage::askToRun(const RecordingEntry* again, std::optional<WantedLaunch> launch) {
    QString program;
    TypedCommand command;
    if (again != nullptr && again->recording) {
        program = toQt(again->recording->program.name);
        command = commandBehind(again->path, program);
    } else if (const std::vector<TypedCommand> recent = recentCommands(); !recent.empty()) {
        command = recent.front();
    }
    auto* dialog = new RecordDialog(window(), command, program, std::move(launch));
    connect(dialog, &QDialog::accepted, this, [this, dialog, before = again != nullptr ? again->id : 0] {
        attempt(window(), "Cannot record", [&] {
            const RecordingRequest request = dialog->request();
            rememberCommand(dialog->typed());
            workspace_.recorder().start(request);
            running_ = dialog->typed();
            // Other local sizes are only ever tried to see what they change.
            compareNext_ = request.localSizes.empty() ? 0 : before;
            progress_->begin(running_->line);
            emit changed();
        });
    });
    dialog->open();
}

void ProgramPage::askToRemove() {
    const RecordingEntry& entry = *library_.find(shown_);
    const auto remove = [this, id = entry.id] {
        attempt(window(), "Cannot delete", [&] { library_.remove(id); });
    };
    if (entry.kept || entry.path.isEmpty())
        confirm(window(), "Delete this recording?", entry.title() + " will be gone for good.", "Delete",
                "Cancel", remove);
    else
        remove();
}

const RecordingEntry* ProgramPage::shownEntry() const {
    return body_->currentWidget() == view_ ? library_.find(shown_) : nullptr;
}

void ProgramPage::display() {
    if (library_.find(shown_) == nullptr)
        shown_ = library_.entries().empty() ? 0 : library_.entries().front().id;
    if (library_.find(other_) == nullptr || other_ == shown_)
        other_ = 0;
    library_.hold({shown_, other_});
    body_->setCurrentWidget(displayBody());
    if (body_->currentWidget() != compared_)
        comparison_.reset();
    displayHeader();
}

void ProgramPage::displayHeader() {
    const RecordingEntry* entry = library_.find(shown_);
    header_->setVisible(entry != nullptr && !workspace_.recorder().running());
    if (entry == nullptr)
        return;
    QVariantList ids;
    for (const RecordingEntry& each : library_.entries())
        ids << each.id;
    // Filling it again would close its list under the pointer.
    if (std::exchange(listed_, ids) != ids) {
        chooser_->clear();
        for (const RecordingEntry& each : library_.entries())
            chooser_->addItem(each.title(), each.id);
    }
    chooser_->setCurrentIndex(chooser_->findData(shown_));
    again_->setEnabled(entry->recording && actions_.record->isEnabled());
    remove_->setText(entry->kept || entry->path.isEmpty() ? "Delete" : "Close");
    for (QPushButton* button : {swap_, alone_})
        button->setVisible(other_ != 0);
    for (QPushButton* button : {compare_, remove_})
        button->setVisible(other_ == 0);
}

QWidget* ProgramPage::displayBody() {
    if (workspace_.recorder().running())
        return progress_;
    const RecordingEntry* entry = library_.find(shown_);
    const RecordingEntry* before = library_.find(other_);
    if (entry == nullptr || !entry->recording)
        return displayMissing(entry);
    if (before == nullptr) {
        view_->display(*entry);
        view_->allowTuning(actions_.record->isEnabled());
        return view_;
    }
    if (!before->recording)
        return displayMissing(before);
    // Both are in the one vector, where the newest comes first.
    if ((std::tie(before->recording->environment.started, entry) >
         std::tie(entry->recording->environment.started, before)) != swapped_)
        std::swap(before, entry);
    if (!comparison_ || comparison_->before.recording != before->recording ||
        comparison_->after.recording != entry->recording) {
        comparison_ = std::make_shared<const RecordingComparison>(
            compareRecordings({before->title().toStdString(), before->recording},
                              {entry->title().toStdString(), entry->recording}));
        compared_->display(*comparison_);
    }
    return compared_;
}

QWidget* ProgramPage::displayMissing(const RecordingEntry* entry) {
    if (entry != nullptr && entry->problem.isEmpty()) {
        placeholder_->say({}, "Opening the recording…");
    } else if (entry != nullptr) {
        placeholder_->say("This recording cannot be read", entry->problem);
    } else {
        placeholder_->say(
            "Where does a program's time go?",
            "Run any OpenCL program as it is, and see its kernels, transfers, builds and waits. "
            "Then tune its slowest launch, on the program's own data.");
        if (actions_.record->isEnabled())
            placeholder_->offer("Record a program…", [this] { askToRecord(); });
        placeholder_->offerInstead("Open a recording…", [this] { actions_.open->trigger(); });
    }
    return placeholder_;
}

} // namespace clgauge::gui
