#pragma once

#include "analysis/plot/chart.h"

#include <QPen>
#include <QRect>

#include <functional>

class QPainter;

// The parts of a chart that QCustomPlot has no ready element for, or whose labels must avoid each other.
namespace clgauge::gui {

/// Where a chart is being drawn.
struct ChartFrame {
    QRect whole;
    QRect area; ///< Within the axes.
    std::function<QPointF(double x, double y)> toPixels;
};

/// Series of one colour differ in their dashes, or in how pale their bars are.
QPen penOf(const Series& series);
QColor fillOf(const Series& series);

/// The room that the title and the legend need above the axes.
int headingHeight(const Chart& chart, int width);
void paintHeading(QPainter& painter, const Chart& chart, const ChartFrame& frame);

/// A heat map's cells.
void paintCells(QPainter& painter, const Chart& chart, const ChartFrame& frame);

/// Guides, hollow points and labels.
void paintAnnotations(QPainter& painter, const Chart& chart, const ChartFrame& frame);

} // namespace clgauge::gui
