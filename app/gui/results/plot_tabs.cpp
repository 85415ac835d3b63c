#include "gui/results/plot_tabs.h"

#include "gui/style/theme.h"
#include "text/lists.h"

#include <QPainter>

namespace clgauge::gui {

PlotTabs::PlotTabs() {
    setAccessibleName("Plots");
    setDrawBase(false);
    setExpanding(false);
    for (int tab = 0; tab <= static_cast<int>(RowPlot::Types); ++tab)
        addTab(toQt(titleOf(static_cast<RowPlot>(tab))));
}

void PlotTabs::markFor(const Run& run, const RowKey& row) {
    filled_.clear();
    for (int tab = 0; tab < count(); ++tab) {
        const bool any = hasData(run, row, static_cast<RowPlot>(tab));
        if (any)
            filled_.push_back(static_cast<RowPlot>(tab));
        setTabToolTip(tab, any ? "" : "No data for this row");
        setAccessibleTabName(tab, any ? "" : tabText(tab) + ", no data");
    }
    update();
}

bool PlotTabs::filled(RowPlot plot) const {
    return contains(filled_, plot);
}

void PlotTabs::paintEvent(QPaintEvent* event) {
    QTabBar::paintEvent(event);
    // The style sheet overrules setTabTextColor().
    QPainter painter(this);
    for (int tab = 0; tab < count(); ++tab) {
        if (tab != currentIndex() && !filled(static_cast<RowPlot>(tab)))
            painter.fillRect(tabRect(tab), translucent(colours().surface, 0.6F));
    }
}

} // namespace clgauge::gui
