#include "gui/run/run_page.h"

#include "analysis/fleet/fleet.h"
#include "gui/machines/fleet_view.h"
#include "gui/results/results_page.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/notice_panel.h"
#include "gui/widgets/placeholder.h"

#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QTabBar>

#include <algorithm>

namespace clgauge::gui {
namespace {

constexpr int fleetTab = 0;
constexpr int devicesTab = 1;

QString shortened(const QString& text, int most) {
    return text.size() > most ? text.left(most) + "…" : text;
}

SharedRun cutToDevice(const Run& run, const std::string& device) {
    auto cut = std::make_shared<Run>(Run{.environment = run.environment,
                                         .hosts = run.hosts,
                                         .drivers = run.drivers,
                                         .platforms = run.platforms,
                                         .devices = run.devices,
                                         .benchmarks = run.benchmarks,
                                         .plan = run.plan});
    if (cut->plan)
        cut->plan->devices = {device};
    const auto concerns = [&](const auto& item) { return item.device == device; };
    std::copy_if(run.results.begin(), run.results.end(), std::back_inserter(cut->results), concerns);
    std::copy_if(run.findings.begin(), run.findings.end(), std::back_inserter(cut->findings), concerns);
    return cut;
}

} // namespace

RunPage::RunPage(Workspace& workspace, const WindowActions& actions)
    : workspace_(workspace), title_(plainLabel({}, TextRole::Strong)),
      subtitle_(plainLabel({}, TextRole::Muted)), note_(paragraph({}, TextRole::Muted)),
      views_(tabsOf("Run views", {"Fleet", "Side by side"})),
      reword_(boundTo(styledButton("Name and note…", "link"), actions.reword)),
      keep_(boundTo(styledButton("Add to the history", "link"), actions.addToHistory)),
      reopen_(boundTo(styledButton("Reopen the kernel", "link"), actions.reopenKernel)),
      continue_(boundTo(styledButton("Continue", "link"), actions.continueRun)), saving_(new NoticePanel),
      body_(new QStackedWidget), placeholder_(new Placeholder), instead_(scrolling()),
      results_(new ResultsPage(workspace, actions.runQuick, actions.enlarge)) {
    title_->setMinimumWidth(1);
    subtitle_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    views_->setUsesScrollButtons(false);
    header_ =
        widgetOf(columnOf({rowOf({title_,
                                  {subtitle_, 1},
                                  views_,
                                  continue_,
                                  reopen_,
                                  reword_,
                                  keep_,
                                  boundTo(styledButton("Compare with…", "link"), actions.addToComparison)}),
                           note_},
                          2, {4, 0, 0, 0}));
    for (QWidget* part : std::initializer_list<QWidget*>{results_, placeholder_, instead_})
        body_->addWidget(part);
    setLayout(columnOf({header_, saving_, {body_, 1}}));

    connect(views_, &QTabBar::currentChanged, this, [this] {
        viewChosen_ = true;
        display(id_);
    });
}

void RunPage::display(int id) {
    if (std::exchange(id_, id) != id)
        viewChosen_ = false;
    const RunRecord* record = workspace_.findRecord(id);
    header_->setVisible(record != nullptr);
    Notices saving;
    if (record != nullptr && record->state != RunRecord::State::Damaged && !record->problem.isEmpty())
        saving.push_back({Severity::Warning, "This run is not in the history. " +
                                                 record->problem.toStdString() +
                                                 " You can save it in another place when you close it."});
    saving_->setNotices(saving);
    if (record == nullptr) {
        results_->display(nullptr, false);
        body_->setCurrentWidget(results_);
        return;
    }
    showHeader(*record);
    showBody(*record);
}

bool RunPage::focusFilter() {
    const bool figures = body_->currentWidget() == results_ && workspace_.findRecord(id_) != nullptr;
    if (figures)
        results_->focusFilter();
    return figures;
}

void RunPage::showHeader(const RunRecord& record) {
    title_->setText(shortened(record.title(), 60));
    subtitle_->setText(record.subtitle());
    const QString note = toQt(record.summary.note);
    showText(note_, shortened(note.simplified(), 300));
    note_->setToolTip(plainTip(shortened(note, 4000)));
    reword_->setVisible(reword_->isEnabled());
    reopen_->setVisible(reopen_->isEnabled());
    continue_->setVisible(continue_->isEnabled());
    keep_->setVisible(keep_->isEnabled());
}

void RunPage::showBody(const RunRecord& record) {
    const bool fleet = record.run && isFleet(*record.run);
    const bool measuring = record.state == RunRecord::State::Measuring;
    views_->setVisible(fleet && record.run->plan);
    if (record.state == RunRecord::State::Damaged) {
        showInstead("This run cannot be read",
                    {{Severity::Error, record.problem.toStdString(),
                      "The file has been left as it is. The other runs are not affected."}});
    } else if (!record.run) {
        placeholder_->say({}, "Opening the run…");
        body_->setCurrentWidget(placeholder_);
    } else if (record.run->plan && record.run->results.empty() && record.state == RunRecord::State::Failed) {
        showInstead("Nothing was measured", resultNotices(*record.run, {}));
    } else if (fleet) {
        showFleet(record.run, measuring);
    } else {
        results_->display(record.run, measuring);
        body_->setCurrentWidget(results_);
    }
}

void RunPage::showFleet(const SharedRun& run, bool measuring) {
    const bool large = isLargeFleet(*run);
    views_->setTabText(devicesTab, large ? "Selected device" : "Side by side");
    if (!viewChosen_) {
        const QSignalBlocker once(views_);
        views_->setCurrentIndex(large || !run->plan ? fleetTab : devicesTab);
    }
    if (views_->currentIndex() == fleetTab) {
        fleetView()->display(run, measuring);
        body_->setCurrentWidget(fleet_);
        return;
    }
    if (large) {
        std::pair source{run, fleetView()->selectedDevice()};
        if (std::exchange(cutFrom_, source) != source)
            oneDevice_ = cutToDevice(*run, source.second);
    }
    results_->display(large ? oneDevice_ : run, measuring, large ? run.get() : nullptr);
    body_->setCurrentWidget(results_);
}

void RunPage::showInstead(const QString& title, const Notices& notices) {
    if (std::exchange(shownInstead_, notices) != notices)
        setScrolled(instead_, problemPage(title, notices));
    body_->setCurrentWidget(instead_);
}

FleetView* RunPage::fleetView() {
    if (fleet_ == nullptr) {
        body_->addWidget(fleet_ = new FleetView);
        connect(fleet_, &FleetView::deviceActivated, this, &RunPage::deviceActivated);
    }
    return fleet_;
}

} // namespace clgauge::gui
