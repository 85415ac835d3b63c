#include "gui/results/results_page.h"

#include "gui/figures/figure_model.h"
#include "gui/figures/figure_view.h"
#include "gui/results/plots_pane.h"
#include "gui/style/layouts.h"
#include "gui/widgets/notice_panel.h"
#include "gui/widgets/placeholder.h"

#include <QAction>
#include <QSettings>
#include <QSplitter>

#include <algorithm>
#include <utility>

namespace clgauge::gui {
namespace {

constexpr int cardInset = 5;
constexpr std::size_t mostHealthLines = 3;
constexpr const char* tableShareKey = "layout/table-share";

} // namespace

ResultsPage::ResultsPage(Workspace& workspace, QAction* runQuick, QAction* enlarge)
    : workspace_(workspace), runQuick_(runQuick), enlarge_(enlarge),
      tableShare_(QSettings().value(tableShareKey).toDouble()), placeholder_(new Placeholder),
      notices_(new NoticePanel), table_(new FigureView("Results")), plots_(new PlotsPane(workspace, enlarge)),
      splitter_(
          splitterOf(Qt::Vertical, {{cardOf(columnOf({table_}, 0, {cardInset, 1, cardInset, cardInset})), 1},
                                    {plots_, 1}})) {
    addWidget(placeholder_);
    addWidget(widgetOf(columnOf({notices_, {splitter_, 1}}, gutter)));

    connect(table_, &FigureView::rowSelected, this, &ResultsPage::showPlots);
    connect(splitter_, &QSplitter::splitterMoved, this,
            [this](int position) { tableShare_ = static_cast<double>(position) / splitter_->height(); });
    connect(enlarge, &QAction::toggled, this, &ResultsPage::fitTable);
}

ResultsPage::~ResultsPage() {
    QSettings().setValue(tableShareKey, tableShare_);
}

void ResultsPage::display(const SharedRun& run, bool measuring, const Run* fleet) {
    if (std::exchange(measuring_, measuring) != measuring || run != run_) {
        run_ = run;
        verdicts_ = run ? verdictsOf(*run) : std::vector<Verdict>{};
        // Half of a run would give a verdict that the other half overturns.
        Notices notices = run && !measuring ? healthNotices(*run, fleet) : Notices{};
        healthLines_ = std::min(notices.size(), mostHealthLines);
        for (Notice& notice : run ? resultNotices(*run, verdicts_) : Notices{})
            notices.push_back(std::move(notice));
        notices_->setNotices(notices);
        table_->setTable(figuresOf(run));
    }
    const bool empty = table_->selectedRow() == nullptr;
    setCurrentIndex(empty ? 0 : 1);
    if (!empty) {
        showPlots();
        fitTable();
    } else if (measuring) {
        placeholder_->say("Starting the run", "Each figure appears as soon as it has been measured.");
    } else if (run) {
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

void ResultsPage::showPlots() {
    if (const FigureRow* row = table_->selectedRow())
        plots_->display(run_, *row, verdicts_, measuring_);
}

void ResultsPage::fitTable() {
    const bool enlarged = enlarge_->isChecked();
    const auto lines = static_cast<std::size_t>(std::clamp((height() - 380) / 130, 1, 4));
    notices_->setRoom(enlarged ? 0 : std::max(lines, healthLines_ + 1));
    splitter_->widget(0)->setVisible(!enlarged);
    widget(1)->layout()->activate();
    const int room = splitter_->height() - gutter;
    // A table that must scroll anyway leaves the plots more.
    constexpr int lowestPlots = 300;
    const int whole = table_->wholeHeight() + cardInset + 3;
    const int fitting = whole <= room - lowestPlots ? whole : std::min(whole, room * 9 / 20);
    const int table = tableShare_ > 0 ? qRound(tableShare_ * splitter_->height()) : fitting;
    splitter_->setSizes({table, room - table});
}

} // namespace clgauge::gui
