#include "gui/results/plots_pane.h"

#include "analysis/charts/curve_charts.h"
#include "analysis/charts/queue_charts.h"
#include "analysis/charts/roofline_charts.h"
#include "analysis/charts/sample_charts.h"
#include "analysis/charts/work_group_charts.h"
#include "gui/figures/types_pane.h"
#include "gui/plots/chart_grid.h"
#include "gui/results/timeline_pane.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/notice_panel.h"
#include "gui/widgets/placeholder.h"

#include <QAction>
#include <QLabel>
#include <QPushButton>
#include <QSettings>
#include <QStackedWidget>
#include <QTabBar>

#include <algorithm>
#include <array>

namespace clgauge::gui {
namespace {

using Tab = PlotsPane::Tab;

constexpr const char* tabKey = "layout/plot";

struct PlotTab {
    const char* title;
    std::vector<Chart> (*charts)(const Run&, const RowKey&); ///< Null for the timeline and the types.
    const char* offer = "Measure the rest";
};

// In the order of Tab.
constexpr std::array plotTabs{
    PlotTab{"Samples", sampleCharts},
    PlotTab{"Phases", phaseCharts},
    PlotTab{"Curves", curveCharts},
    PlotTab{"Work-groups", workGroupCharts, "Sweep the local sizes"},
    PlotTab{"Queues", queueCharts, "Measure every queue mode"},
    PlotTab{"Timeline", nullptr},
    PlotTab{"Roofline", [](const Run& run, const RowKey&) { return rooflineCharts(run); }},
    PlotTab{"Types", nullptr}};

const PlotTab& plotTabOf(Tab tab) {
    return plotTabs.at(static_cast<std::size_t>(tab));
}

bool belongsIn(Tab tab, Topic topic) {
    switch (topic) {
    case Topic::Queues:
        return tab == Tab::Queues;
    case Topic::WorkGroups:
        return tab == Tab::WorkGroups;
    case Topic::Roofline:
        return tab == Tab::Roofline;
    case Topic::Caches:
        return tab == Tab::Curves;
    default:
        return tab == Tab::Samples;
    }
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

PlotsPane::PlotsPane(Workspace& workspace, QAction* enlarge)
    : workspace_(workspace), tabs_(tabsOf("Plots", {})), explanation_(paragraph({}, TextRole::Muted)),
      verdict_(new NoticePanel(NoticePanel::Look::Bare)), views_(new QStackedWidget), charts_(new ChartGrid),
      timeline_(new TimelinePane(enlarge)), types_(new TypesPane), placeholder_(new Placeholder) {
    setProperty("look", "card");
    for (const PlotTab& each : plotTabs)
        tabs_->addTab(each.title);
    tabs_->setCurrentIndex(QSettings().value(tabKey).toInt());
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
    connect(tabs_, &QTabBar::currentChanged, this, [this](int index) {
        QSettings().setValue(tabKey, index);
        redraw();
    });
}

void PlotsPane::display(SharedRun run, const FigureRow& row, const std::vector<Verdict>& verdicts,
                        bool measuring) {
    // Drawing takes processor time from a run, so a plot that would come out the same is left alone.
    const bool same =
        run_ && row.key == row_.key && views_->currentWidget() != placeholder_ &&
        (run == run_ || (measuring_ && tab() < Tab::Roofline && sameResults(*run_, *run, row.key.benchmark)));
    run_ = std::move(run);
    row_ = row;
    verdicts_ = verdicts;
    measuring_ = measuring;
    if (same)
        showContext();
    else
        redraw();
}

void PlotsPane::resizeEvent(QResizeEvent* /*event*/) {
    showContext();
}

PlotsPane::Tab PlotsPane::tab() const {
    return static_cast<Tab>(tabs_->currentIndex());
}

void PlotsPane::redraw() {
    if (!run_)
        return;
    showContext();
    if (tab() == Tab::Timeline) {
        if (const std::string whyNot = timeline_->display(run_, row_.key); whyNot.empty())
            views_->setCurrentWidget(timeline_);
        else
            showEmpty(whyNot);
        return;
    }
    if (tab() == Tab::Types) {
        if (types_->display(run_))
            views_->setCurrentWidget(types_);
        else
            showEmpty("This run measured no arithmetic. The full suite does, on scalar and matrix units.");
        return;
    }
    std::vector<Chart> charts = plotTabOf(tab()).charts(*run_, row_.key);
    if (charts.front().empty()) {
        showEmpty(charts.front().caption);
        return;
    }
    charts_->setCharts(std::move(charts));
    views_->setCurrentWidget(charts_);
}

void PlotsPane::showContext() {
    Notices notices;
    for (const Verdict& verdict : verdicts_) {
        if (verdict.benchmark == row_.key.benchmark && belongsIn(tab(), verdict.topic))
            notices.push_back(noticeOf(*run_, verdict));
    }
    const bool roomy = height() >= 320;
    verdict_->setRoom(roomy ? 2 : 0);
    verdict_->setNotices(notices);
    explanation_->setText(toQt(row_.explanation));
    explanation_->setVisible(roomy && notices.empty() && tab() <= Tab::Curves && !row_.explanation.empty());
}

void PlotsPane::showEmpty(const std::string& caption) {
    views_->setCurrentWidget(placeholder_);
    const bool pending =
        std::ranges::any_of(row_.cells, [](const FigureCell& cell) { return cell.result == nullptr; });
    if (measuring_ && (pending || tab() >= Tab::Roofline)) {
        placeholder_->say({}, "Waiting for results…");
        return;
    }
    placeholder_->say({}, toQt(caption));
    if (const std::optional<Plan> plan = planForTab())
        placeholder_->offer(plotTabOf(tab()).offer, [this, plan] { workspace_.jobs().measure(*plan); });
}

std::optional<Plan> PlotsPane::planForTab() const {
    const Run& machine = *workspace_.machine();
    const Benchmark* benchmark = findBenchmark(machine, row_.key.benchmark);
    // The source of a user's kernel that came with a run is never built.
    if (benchmark == nullptr || benchmark->traits.group == BenchmarkGroup::User || !run_->plan ||
        workspace_.jobs().measuring())
        return std::nullopt;
    Plan plan{.devices = run_->plan->devices, .benchmarks = {benchmark->id}};
    std::erase_if(plan.devices, [&](const std::string& id) { return findDevice(machine, id) == nullptr; });
    if (row_.key.queue != QueueMode::inOrder())
        plan.queues = {row_.key.queue};

    if (tab() == Tab::WorkGroups && benchmark->dimensions > 0)
        plan.localSizes = {{LocalSizeChoice::Sweep}};
    else if (tab() == Tab::Queues && benchmark->queueUse != QueueUse::InOrderOnly)
        plan.queues = studiedModes();
    else if (tab() != Tab::Curves || (!benchmark->axis && benchmark->series.empty()))
        return std::nullopt;
    return plan.devices.empty() || plan == run_->plan ? std::nullopt : std::optional(plan);
}

} // namespace clgauge::gui
