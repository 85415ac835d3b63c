#pragma once

#include "analysis/plot/chart.h"
#include "gui/plots/chart_painter.h"

#include <qcustomplot.h>

namespace clgauge::gui {

/// The plot of a ChartView. Its header is slow to compile, so only that includes it.
class ChartPlot final : public QCustomPlot {
public:
    explicit ChartPlot(QWidget* parent);

    void setChart(Chart chart);
    const Chart& chart() const { return chart_; }
    ChartFrame frame() const;
    void resetZoom();

protected:
    void changeEvent(QEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void updateLayout() override;

private:
    void rebuild();
    void addGraphOf(const Series& series);
    void zoom(double factor, QPointF centre);

    Chart chart_;
};

} // namespace clgauge::gui
