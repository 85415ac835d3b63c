#include "gui/results/results_page.h"

#include "gui/figures/figure_model.h"
#include "gui/figures/figure_view.h"
#include "gui/results/plots_pane.h"
#include "gui/results/summary_view.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/plain_text.h"
#include "gui/widgets/placeholder.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QSplitter>
#include <QTabBar>
#include <QTimer>

#include <algorithm>
#include <utility>

namespace clgauge::gui {
namespace {

constexpr int cardInset = 5;
constexpr int summaryTab = 0;
constexpr int figuresTab = 1;
constexpr const char* tableShareKey = "layout/table-share";
constexpr const char* copySummaryText = "Copy as picture";

} // namespace

ResultsPage::ResultsPage(Workspace& workspace, QAction* runQuick, QAction* enlarge)
    : workspace_(workspace), runQuick_(runQuick), enlarge_(enlarge), runAgain_(new QAction(this)),
      tableShare_(QSettings().value(tableShareKey).toDouble()), placeholder_(new Placeholder),
      tabs_(tabsOf("Views of the results", {"Summary", "Figures"})), key_(plainLabel({}, TextRole::Muted)),
      filter_(new QLineEdit), copy_(styledButton(copySummaryText, "link")),
      bar_(widgetOf(rowOf({tabs_, {key_, 1}, filter_, copy_}, gutter, {4, 0, 0, 0}))),
      summary_(new SummaryView([this](const RowKey& row, std::optional<RowPlot> plot) { open(row, plot); },
                               runAgain_)),
      table_(new FigureView("Results")),
      plots_(new PlotsPane(workspace, enlarge, [this] { staysOnFigures_ = true; })),
      splitter_(
          splitterOf(Qt::Vertical, {{cardOf(columnOf({table_}, 0, {cardInset, 1, cardInset, cardInset})), 1},
                                    {plots_, 1}})),
      views_(new QStackedWidget) {
    tabs_->setUsesScrollButtons(false);
    key_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    key_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    filter_->setAccessibleName("Filter the figures");
    filter_->setPlaceholderText("Filter");
    filter_->setClearButtonEnabled(true);
    filter_->setFixedWidth(190);
    views_->addWidget(summary_);
    views_->addWidget(splitter_);
    addWidget(placeholder_);
    addWidget(widgetOf(columnOf({bar_, {views_, 1}}, 10)));

    connect(tabs_, &QTabBar::currentChanged, this, &ResultsPage::showView);
    connect(filter_, &QLineEdit::textChanged, this, [this](const QString& text) {
        staysOnFigures_ = true;
        table_->setFilter(text);
        showView();
    });
    connect(filter_, &QLineEdit::returnPressed, table_, qOverload<>(&QWidget::setFocus));
    connect(copy_, &QPushButton::clicked, this, &ResultsPage::copySummary);
    connect(runAgain_, &QAction::triggered, this, [this] {
        if (canRunAgain())
            workspace_.jobs().measure(*run_->plan);
    });
    connect(table_, &FigureView::rowSelected, this, [this] {
        staysOnFigures_ = true;
        showPlots();
    });
    connect(table_, &FigureView::folded, this, &ResultsPage::showView);
    connect(splitter_, &QSplitter::splitterMoved, this,
            [this](int position) { tableShare_ = static_cast<double>(position) / splitter_->height(); });
    connect(enlarge, &QAction::toggled, this, [this](bool enlarged) {
        if (enlarged)
            tabs_->setCurrentIndex(figuresTab);
        showView();
    });
}

ResultsPage::~ResultsPage() {
    QSettings().setValue(tableShareKey, tableShare_);
}

void ResultsPage::display(const SharedRun& run, bool measuring, const Run* fleet) {
    fleet_ = fleet;
    if (measuring != measuring_ || run != run_)
        take(run, measuring);
    summaryStale_ = summaryStale_ || runAgain_->isVisible() != canRunAgain();
    runAgain_->setVisible(canRunAgain());
    runAgain_->setEnabled(!workspace_.busy());
    setCurrentIndex(table_->empty() ? 0 : 1);
    if (table_->empty())
        explainAbsence();
    else
        showView();
}

void ResultsPage::focusFilter() {
    enlarge_->setChecked(false);
    tabs_->setCurrentIndex(figuresTab);
    filter_->setFocus();
    filter_->selectAll();
}

void ResultsPage::take(const SharedRun& run, bool measuring) {
    // A new name, say, leaves it the same run.
    const bool same = run && run_ && (measuring_ || run->environment.started == run_->environment.started) &&
                      run->plan == run_->plan;
    const bool turns = !same || measuring != measuring_;
    const QSignalBlocker quietTabs(tabs_);
    if (!same) {
        // The run that fills an empty plot is awaited there.
        staysOnFigures_ = measuring && plots_->awaitsRun();
        if (!staysOnFigures_)
            plots_->forgetChoice();
        const QSignalBlocker quietFilter(filter_);
        filter_->clear();
        table_->setFilter({});
    }
    if (turns)
        tabs_->setCurrentIndex(measuring || staysOnFigures_ || enlarge_->isChecked() ? figuresTab
                                                                                     : summaryTab);
    run_ = run;
    measuring_ = measuring;
    summaryStale_ = true;
    verdicts_ = run ? verdictsOf(*run) : std::vector<Verdict>{};
    FigureTable figures = figuresOf(run);
    barKey_ = figures.barKey;
    table_->setTable(std::move(figures));
    if (turns && !measuring && !staysOnFigures_)
        table_->selectAFigure();
}

void ResultsPage::explainAbsence() {
    if (measuring_) {
        placeholder_->say("Starting the run", "Each figure appears as soon as it has been measured.");
    } else if (run_) {
        placeholder_->say("Nothing was measured",
                          "This file only lists devices. Choose one on the left to inspect it.");
    } else if (workspace_.machine()->devices.empty() && !workspace_.jobs().listing()) {
        placeholder_->say("No results yet", "There is no device to measure. The Inspect page says why. Runs "
                                            "from other machines open with File > Open.");
    } else {
        placeholder_->say("No results yet",
                          "The quick suite measures compute, memory, transfers and launches on "
                          "the devices that are checked on the left, and verifies every figure.");
        if (runQuick_->isEnabled())
            placeholder_->offer("Run the quick suite", [this] { runQuick_->trigger(); });
    }
}

void ResultsPage::resizeEvent(QResizeEvent* event) {
    QStackedWidget::resizeEvent(event);
    fitTable();
}

void ResultsPage::open(const RowKey& row, std::optional<RowPlot> plot) {
    filter_->clear();
    table_->select(row);
    if (plot)
        plots_->prefer(*plot);
    tabs_->setCurrentIndex(figuresTab);
    table_->scrollTo(table_->currentIndex(), QAbstractItemView::PositionAtCenter);
    table_->setFocus();
}

void ResultsPage::showView() {
    if (table_->empty())
        return;
    const bool figures = tabs_->currentIndex() == figuresTab;
    key_->setText(!figures                           ? QString()
                  : table_->selectedRow() == nullptr ? "No figure matches."
                                                     : toQt(barKey_));
    filter_->setVisible(figures);
    copy_->setVisible(!figures && !measuring_);
    bar_->setVisible(!enlarge_->isChecked());
    // Laying it out takes processor time from a run, so only the view in sight is kept up.
    if (!figures && std::exchange(summaryStale_, false))
        summary_->display(run_, verdicts_, measuring_, fleet_);
    views_->setCurrentIndex(tabs_->currentIndex());
    if (figures) {
        fitTable();
        showPlots();
    }
}

void ResultsPage::showPlots() {
    if (const FigureRow* row = table_->selectedRow())
        plots_->display(run_, *row, verdicts_, measuring_);
}

void ResultsPage::fitTable() {
    splitter_->widget(0)->setVisible(!enlarge_->isChecked());
    widget(1)->layout()->activate();
    const int room = views_->height() - gutter;
    // A table that must scroll anyway leaves the plots more.
    constexpr int lowestPlots = 300;
    const int whole = table_->wholeHeight() + cardInset + 3;
    const int fitting = whole <= room - lowestPlots ? whole : std::min(whole, room * 9 / 20);
    const int table = tableShare_ > 0 ? qRound(tableShare_ * views_->height()) : fitting;
    splitter_->setSizes({table, room - table});
}

void ResultsPage::copySummary() {
    QGuiApplication::clipboard()->setImage(summary_->picture());
    copy_->setText("Copied");
    QTimer::singleShot(std::chrono::seconds(2), copy_, [this] { copy_->setText(copySummaryText); });
}

bool ResultsPage::canRunAgain() const {
    // The source of a user's kernel that came with a run is never built.
    if (!run_ || !run_->plan || run_->plan->kernel)
        return false;
    const Run& machine = *workspace_.machine();
    return std::ranges::all_of(run_->plan->devices,
                               [&](const std::string& id) { return findDevice(machine, id) != nullptr; }) &&
           std::ranges::all_of(run_->plan->benchmarks,
                               [&](const std::string& id) { return findBenchmark(machine, id) != nullptr; });
}

} // namespace clgauge::gui
