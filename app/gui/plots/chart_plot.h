#pragma once

#include "analysis/plot/axes.h"
#include "analysis/plot/chart.h"

#include <QWidget>

#include <optional>

namespace clgauge::gui {

/// The plot of a ChartView, under its title: the part that the user zooms and points at.
class ChartPlot final : public QWidget {
public:
    explicit ChartPlot(QWidget* parent);

    /// The room that the title and the legend need above the axes.
    static int headingHeight(const Chart& chart, int width);

    void setChart(Chart chart);
    /// Its ranges are what is in view.
    const Chart& chart() const { return chart_; }
    void resetZoom();

    /// Gives back what it painted, for tipAt().
    Drawing paint(QPainter& painter, QSize size) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    Axes axes() const;
    /// Fills the plot with what is now in that part of the widget, or would be beyond it.
    void zoomTo(const QRectF& part);
    void zoom(double factor, QPointF centre);

    Chart chart_;
    Interval wholeX_;
    Interval wholeY_;
    Drawing painted_;
    std::optional<QRectF> dragged_;
};

} // namespace clgauge::gui
