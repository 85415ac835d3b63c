#pragma once

#include "analysis/charts/row_plots.h"

#include <QTabBar>

#include <vector>

namespace clgauge::gui {

/// A tab for each RowPlot. Those without data are faint, but still open, to say how to get some.
class PlotTabs final : public QTabBar {
public:
    PlotTabs();

    void markFor(const Run& run, const RowKey& row);
    bool filled(RowPlot plot) const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<RowPlot> filled_;
};

} // namespace clgauge::gui
