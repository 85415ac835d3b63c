#include "gui/recording/recording_view.h"

#include "analysis/recording/recording_answer.h"
#include "analysis/recording/recording_timeline.h"
#include "gui/plots/timeline_browser.h"
#include "gui/recording/share_bar.h"
#include "gui/recording/time_table_view.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/notice_panel.h"

#include <QAction>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

#include <algorithm>
#include <utility>

namespace clgauge::gui {
namespace {

Notices recordingNotices(const RecordingEntry& entry) {
    Notices notices;
    if (entry.path.isEmpty())
        notices.push_back({.severity = Severity::Warning,
                           .sentence = "This recording is not in the history. Export it as JSON to keep it.",
                           .advice = entry.problem.toStdString()});
    for (const RecordingFinding& finding : entry.recording->findings)
        notices.push_back(
            {.severity = finding.severity, .sentence = finding.message, .advice = finding.advice});
    return notices;
}

/// Seven tabs must fit a narrow window.
QString tabTitleOf(const TimeTable& table) {
    if (table.id == "idle")
        return "Idle time";
    return table.id == "calls" ? "Calls" : toQt(table.title);
}

} // namespace

RecordingView::RecordingView(QAction* enlarge)
    : enlarge_(enlarge), tune_(new QAction("Tune this kernel…", this)),
      answer_(paragraph({}, TextRole::Strong)), byline_(paragraph({}, TextRole::Small)),
      shares_(new ShareBar), findings_(new NoticePanel(NoticePanel::Look::Bare)),
      summary_(cardOf(columnOf({columnOf({answer_, byline_}, 2), shares_, findings_}, 9, {14, 11, 14, 11}))),
      tabs_(tabsOf("Views of the recording", {})), tables_(new QStackedWidget),
      tablesCard_(cardOf(columnOf({tables_}, 0, {5, 5, 5, 3}))), output_(new QPlainTextEdit),
      timeline_(new TimelineBrowser(enlarge)), timelineCard_(cardOf(columnOf({timeline_}, 0, {6, 6, 6, 6}))) {
    for (const TimeTable& table : tablesOf(Recording{})) {
        tabs_->addTab(tabTitleOf(table));
        tables_->addWidget(
            tableViews_.emplace_back(new TimeTableView(toQt(table.title) + " of the program")));
    }
    output_->setAccessibleName("What the program printed");
    output_->setReadOnly(true);
    output_->setFont(fixedFont());
    tables_->addWidget(output_);
    tabs_->addTab("Output");
    tabs_->addTab("Timeline");
    QPushButton* tune = boundTo(styledButton(tune_->text(), "primary"), tune_);
    tune->setToolTip("Capture the selected launch with its data, and open it on the Kernel page");
    tableViews_.front()->addRowAction(tune_);
    timeline_->addCommandAction(tune_);
    setLayout(columnOf({summary_,
                        rowOf({{tabs_, 1}, tune}, 8, {4, 0, 0, 0}),
                        {splitterOf(Qt::Vertical, {{tablesCard_, 380}, {timelineCard_, 620}}), 1}}));

    // What is in view follows the height, and so must not set it.
    setMinimumHeight(300);
    timelineCard_->setMinimumHeight(120);
    timelineCard_->hide();

    connect(tabs_, &QTabBar::currentChanged, this, [this](int tab) {
        if (tab != tabs_->count() - 1)
            enlarge_->setChecked(false);
        arrange();
    });
    connect(enlarge_, &QAction::toggled, this, [this](bool large) {
        if (large)
            tabs_->setCurrentIndex(tabs_->count() - 1);
        arrange();
    });
    connect(tableViews_.front(), &TimeTableView::selectionChanged, this, [this] { followSelection(false); });
    connect(timeline_, &TimelineBrowser::selectionChanged, this, [this] { followSelection(true); });
    connect(tune_, &QAction::triggered, this, [this] {
        if (const auto launch = selectedLaunch())
            emit tuningWanted(*launch);
    });
}

void RecordingView::display(const RecordingEntry& entry) {
    findings_->setNotices(recordingNotices(entry));
    if (std::exchange(recording_, entry.recording) == entry.recording)
        return;
    answer_->setText(toQt(answerOf(*recording_)));
    byline_->setText(toQt(bylineOf(*recording_)));
    shares_->display(timeSharesOf(*recording_));
    showTables();
    output_->setPlainText(entry.output);
    output_->moveCursor(QTextCursor::End);
    const int outputTab = tables_->indexOf(output_);
    tabs_->setTabVisible(outputTab, !entry.output.isEmpty());
    // With nothing recorded, the program's own words are the likeliest to say why.
    tabs_->setCurrentIndex(recording_->commands.empty() && !entry.output.isEmpty() ? outputTab : 0);
    timeline_->display("Calls and commands", 0, [recording = recording_] { return timelineOf(*recording); });
    pickedInTimeline_ = false;
    enlarge_->setChecked(false);
    arrange();
}

void RecordingView::showTables() {
    std::vector<TimeTable> tables = tablesOf(*recording_);
    for (std::size_t index = 0; index < tables.size(); ++index)
        tableViews_.at(index)->display(std::move(tables[index]));
}

void RecordingView::allowTuning(bool allowed) {
    tuningAllowed_ = allowed;
    tune_->setEnabled(tuningAllowed_ && selectedLaunch().has_value());
}

void RecordingView::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void RecordingView::arrange() {
    constexpr int roomForBoth = 570;
    constexpr int roomForFindings = 480;
    const bool onlyTimeline = tabs_->currentIndex() == tabs_->count() - 1;
    const bool anyCommand = recording_ && !recording_->commands.empty();
    summary_->setVisible(!enlarge_->isChecked() && (!onlyTimeline || height() >= roomForFindings));
    byline_->setVisible(height() >= roomForFindings || (recording_ && recording_->program.exitStatus != 0));
    findings_->setRoom(height() >= roomForFindings ? 3 : 1);
    tables_->setCurrentIndex(std::min(tabs_->currentIndex(), tables_->count() - 1));
    tablesCard_->setVisible(!onlyTimeline);
    timelineCard_->setVisible(onlyTimeline || (anyCommand && height() >= roomForBoth));
    allowTuning(tuningAllowed_);
}

void RecordingView::followSelection(bool inTimeline) {
    if (const TimeRow* row = tableViews_.front()->selected(); !inTimeline && row != nullptr && row->kernel)
        timeline_->selectNamed(recording_->kernels.at(*row->kernel).name);
    pickedInTimeline_ = inTimeline;
    allowTuning(tuningAllowed_);
}

std::optional<WantedLaunch> RecordingView::selectedLaunch() const {
    if (!recording_)
        return std::nullopt;
    std::string name;
    std::uint64_t launch = 0;
    const TimeRow* row = tableViews_.front()->selected();
    if (const auto picked = timeline_->picked(); picked && pickedInTimeline_ && !timelineCard_->isHidden()) {
        name = picked->label.name;
        launch = picked->launch;
    } else if (row != nullptr && row->kernel && tables_->currentIndex() == 0 && !tablesCard_->isHidden()) {
        name = recording_->kernels.at(*row->kernel).name;
        launch = recording_->kernels.at(*row->kernel).longestLaunch;
    }
    std::uint64_t launches = 0;
    for (const RecordedKernel& kernel : recording_->kernels)
        launches += kernel.name == name ? kernel.launches : 0;
    if (launches == 0)
        return std::nullopt;
    return WantedLaunch{toQt(name), std::max<std::uint64_t>(launch, 1), launches};
}

} // namespace clgauge::gui
