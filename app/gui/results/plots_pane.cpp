#include "gui/results/plots_pane.h"

#include "gui/figures/types_pane.h"
#include "gui/plots/chart_grid.h"
#include "gui/results/plot_tabs.h"
#include "gui/results/timeline_pane.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/notice_panel.h"
#include "gui/widgets/placeholder.h"
#include "gui/workspace/recording_job.h"
#include "wording/skip_wording.h"

#include <QAction>
#include <QLabel>
#include <QPushButton>
#include <QSettings>
#include <QStackedWidget>

#include <algorithm>

namespace clgauge::gui {
namespace {

constexpr const char* tabKey = "layout/plot";

const char* offerFor(RowPlot plot) {
    return plot == RowPlot::WorkGroups ? "Sweep the local sizes"
           : plot == RowPlot::Queues   ? "Measure every queue mode"
                                       : "Measure the rest";
}

RowPlot rememberedPlot() {
    return static_cast<RowPlot>(
        std::clamp(QSettings().value(tabKey).toInt(), 0, static_cast<int>(RowPlot::Types)));
}

/// Whether a later snapshot of a run has nothing new of this benchmark.
bool sameResults(const Run& before, const Run& after, const std::string& benchmark) {
    const auto sizeIn = [&](const Run& run) {
        std::size_t size = 0;
        for (const Result& result : run.results)
            size += result.benchmark == benchmark ? 1 + (result.headline ? 1 : 0) + result.samples.size() : 0;
        return size;
    };
    return before.environment.started == after.environment.started && before.plan == after.plan &&
           sizeIn(before) == sizeIn(after);
}

} // namespace

PlotsPane::PlotsPane(Workspace& workspace, QAction* enlarge, std::function<void()> used)
    : workspace_(workspace), preferred_(rememberedPlot()), tabs_(new PlotTabs),
      explanation_(paragraph({}, TextRole::Muted)), verdict_(new NoticePanel(NoticePanel::Look::Bare)),
      views_(new QStackedWidget), charts_(new ChartGrid), timeline_(new TimelinePane(enlarge)),
      types_(new TypesPane), placeholder_(new Placeholder) {
    setProperty("look", "card");
    tabs_->setCurrentIndex(static_cast<int>(preferred_));
    for (QWidget* view : std::initializer_list<QWidget*>{charts_, timeline_, types_, placeholder_})
        views_->addWidget(view);
    views_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    views_->setMinimumHeight(120);
    explanation_->setContentsMargins(4, 0, 4, 0);

    QPushButton* grow = glyphButton(Glyph::Grow, enlarge->toolTip());
    setLayout(columnOf({rowOf({{tabs_, 1}, grow}, 0, {14, 0, 8, 0}),
                        rule(),
                        {columnOf({explanation_, verdict_, {views_, 1}}, 6, {10, 8, 8, 6}), 1}},
                       0));
    connect(grow, &QPushButton::clicked, enlarge, &QAction::trigger);
    connect(enlarge, &QAction::toggled, grow, [grow](bool enlarged) {
        grow->setIcon(glyphIcon(enlarged ? Glyph::Shrink : Glyph::Grow, [] { return colours().muted; }));
    });
    // An empty plot offers a run only while none would disturb a recording.
    connect(&workspace_.recorder(), &RecordingJob::changed, this, [this] {
        if (views_->currentWidget() == placeholder_)
            redraw();
    });
    connect(tabs_, &QTabBar::currentChanged, this, [this, tell = std::move(used)](int index) {
        QSettings().setValue(tabKey, index);
        preferred_ = tab();
        chosenFor_ = row_.key.benchmark;
        tell();
        redraw();
    });
}

void PlotsPane::display(SharedRun run, const FigureRow& row, const std::vector<Verdict>& verdicts,
                        bool measuring) {
    // Drawing takes processor time from a run, so a plot that would come out the same is left alone.
    const bool sameRow =
        run_ && row.key == row_.key &&
        (run == run_ || (measuring_ && measuring && sameResults(*run_, *run, row.key.benchmark)));
    const bool sameRun = run == run_;
    const RowPlot before = tab();
    if (row.key.benchmark != chosenFor_)
        forgetChoice();
    run_ = std::move(run);
    row_ = row;
    verdicts_ = verdicts;
    measuring_ = measuring;
    if (!sameRow)
        tabs_->markFor(*run_, row_.key);
    turnToData();
    if (sameRow && tab() == before && views_->currentWidget() != placeholder_ &&
        (sameRun || tab() < RowPlot::Roofline))
        showContext();
    else
        redraw();
}

void PlotsPane::prefer(RowPlot plot) {
    preferred_ = plot;
    forgetChoice();
}

void PlotsPane::turnToData() {
    if (!chosenFor_.empty())
        return;
    RowPlot plot = RowPlot::Samples;
    for (const RowPlot candidate : {preferred_, RowPlot::Queues, RowPlot::Curves, RowPlot::WorkGroups}) {
        if (tabs_->filled(candidate)) {
            plot = candidate;
            break;
        }
    }
    const QSignalBlocker notByTheUser(tabs_);
    tabs_->setCurrentIndex(static_cast<int>(plot));
}

void PlotsPane::resizeEvent(QResizeEvent* /*event*/) {
    showContext();
}

RowPlot PlotsPane::tab() const {
    return static_cast<RowPlot>(tabs_->currentIndex());
}

void PlotsPane::redraw() {
    if (!run_)
        return;
    showContext();
    if (tab() == RowPlot::Timeline) {
        if (const std::string whyNot = timeline_->display(run_, row_.key); whyNot.empty())
            views_->setCurrentWidget(timeline_);
        else
            showEmpty(whyNot);
        return;
    }
    if (tab() == RowPlot::Types) {
        if (types_->display(run_))
            views_->setCurrentWidget(types_);
        else
            showEmpty("This run measured no arithmetic. The full suite does, on scalar and matrix units.");
        return;
    }
    std::vector<Chart> charts = chartsOf(*run_, row_.key, tab());
    if (charts.front().empty()) {
        const Result* only = row_.cells.size() == 1 ? row_.cells.front().result : nullptr;
        const std::string missing =
            only != nullptr && tab() < RowPlot::Roofline ? missingFeature(*run_, *only) : "";
        showEmpty(missing.empty() ? charts.front().caption
                                  : "There is " + missing + ". Double-click the row for the details.");
        return;
    }
    charts_->setCharts(std::move(charts));
    views_->setCurrentWidget(charts_);
}

void PlotsPane::showContext() {
    Notices notices;
    for (const Verdict& verdict : verdicts_) {
        if (verdict.benchmark == row_.key.benchmark && verdict.plot == tab())
            notices.push_back(noticeOf(*run_, verdict));
    }
    const bool roomy = height() >= 280;
    verdict_->setRoom(roomy ? 2 : 0);
    verdict_->setNotices(notices);
    explanation_->setText(toQt(row_.explanation));
    explanation_->setVisible(roomy && notices.empty() && tab() <= RowPlot::Curves &&
                             !row_.explanation.empty());
}

void PlotsPane::showEmpty(const std::string& caption) {
    views_->setCurrentWidget(placeholder_);
    const bool pending =
        std::ranges::any_of(row_.cells, [](const FigureCell& cell) { return cell.result == nullptr; });
    if (measuring_ && (pending || tab() >= RowPlot::Roofline)) {
        placeholder_->say({}, "Waiting for results…");
        return;
    }
    placeholder_->say({}, toQt(caption));
    if (const std::optional<Plan> plan = planForTab())
        placeholder_->offer(offerFor(tab()), [this, plan] {
            awaitsRun_ = true;
            workspace_.jobs().measure(*plan);
        });
}

std::optional<Plan> PlotsPane::planForTab() const {
    const Run& machine = *workspace_.machine();
    const Benchmark* benchmark = findBenchmark(machine, row_.key.benchmark);
    // The source of a user's kernel that came with a run is never built.
    if (benchmark == nullptr || benchmark->traits.group == BenchmarkGroup::User || !run_->plan ||
        workspace_.busy())
        return std::nullopt;
    Plan plan{.devices = run_->plan->devices, .benchmarks = {benchmark->id}};
    std::erase_if(plan.devices, [&](const std::string& id) { return findDevice(machine, id) == nullptr; });
    if (row_.key.queue != QueueMode::inOrder())
        plan.queues = {row_.key.queue};

    if (tab() == RowPlot::WorkGroups && benchmark->dimensions > 0)
        plan.localSizes = {{LocalSizeChoice::Sweep}};
    else if (tab() == RowPlot::Queues && benchmark->queueUse != QueueUse::InOrderOnly)
        plan.queues = studiedModes();
    else if (tab() != RowPlot::Curves || (!benchmark->axis && benchmark->series.empty()))
        return std::nullopt;
    return plan.devices.empty() || plan == run_->plan ? std::nullopt : std::optional(plan);
}

} // namespace clgauge::gui
