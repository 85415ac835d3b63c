#include "gui/compare/comparison_plots.h"

#include "analysis/compare/comparison_charts.h"
#include "analysis/plot/colours.h"
#include "gui/plots/chart_grid.h"
#include "gui/style/layouts.h"
#include "gui/widgets/placeholder.h"

#include <QSettings>
#include <QStackedWidget>
#include <QTabBar>

namespace clgauge::gui {
namespace {

constexpr const char* comparedPlotKey = "layout/compared-plot";

struct ComparedPlot {
    const char* title;
    std::vector<Chart> (*ofRow)(const Comparison&, const FigureRow&);
    std::vector<Chart> (*ofAll)(const Comparison&);
    const char* whyNone;
};

constexpr std::array comparedPlots{
    ComparedPlot{"Ratios", nullptr, ratioCharts, "These devices have no figures that can be compared."},
    ComparedPlot{"Figures", figureCharts, nullptr, "No device has a figure for this benchmark."},
    ComparedPlot{"Curves", overlaidCurves, nullptr,
                 "These runs hold no curve of this benchmark. The full suite measures those of caches, "
                 "transfers and batches."},
    ComparedPlot{"Work-groups", overlaidSweeps, nullptr,
                 "These runs hold one local size of this benchmark. Run it with the local size \"sweep\" to "
                 "compare all."},
    ComparedPlot{"Rooflines", nullptr, overlaidRooflines, "A roofline needs compute.fp32 and memory.read."},
};

const ComparedPlot& openPlot(const QTabBar& tabs) {
    return comparedPlots.at(static_cast<std::size_t>(tabs.currentIndex()));
}

} // namespace

ComparisonPlots::ComparisonPlots()
    : tabs_(tabsOf("Compared plots", {})), views_(new QStackedWidget), charts_(new ChartGrid),
      placeholder_(new Placeholder) {
    setProperty("look", "card");
    for (const ComparedPlot& plot : comparedPlots)
        tabs_->addTab(plot.title);
    tabs_->setCurrentIndex(QSettings().value(comparedPlotKey).toInt());
    views_->addWidget(charts_);
    views_->addWidget(placeholder_);
    views_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    views_->setMinimumHeight(140);
    setLayout(
        columnOf({rowOf({tabs_}, 0, {14, 0, 8, 0}), rule(), {columnOf({views_}, 0, {10, 8, 8, 6}), 1}}, 0));
    connect(tabs_, &QTabBar::currentChanged, this, [this](int index) {
        QSettings().setValue(comparedPlotKey, index);
        redraw();
    });
}

void ComparisonPlots::display(std::shared_ptr<const Comparison> comparison, const FigureRow* row) {
    const bool same = comparison == comparison_ && (row == row_ || openPlot(*tabs_).ofAll != nullptr);
    comparison_ = std::move(comparison);
    row_ = row;
    if (!same)
        redraw();
}

void ComparisonPlots::redraw() {
    const ComparedPlot& plot = openPlot(*tabs_);
    std::vector<Chart> charts;
    if (comparison_)
        charts = plot.ofAll != nullptr ? plot.ofAll(*comparison_) : plot.ofRow(*comparison_, *row_);
    // The table's headings say what the letters stand for, so a long legend need not crowd the plot out.
    for (Chart& chart : charts) {
        for (Series& series : chart.series)
            series.name = comparison_->columns.size() > hueCount ? columnLetter(series.colour) : series.name;
    }
    placeholder_->say({}, plot.whyNone);
    views_->setCurrentIndex(charts.empty() ? 1 : 0);
    charts_->setCharts(std::move(charts));
}

} // namespace clgauge::gui
