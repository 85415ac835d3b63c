#pragma once

#include "gui/plots/chart_painter.h"

#include <QString>

#include <vector>

// Where each point of a chart lands, bars included, for drawing, labels and the pointer alike.
namespace clgauge::gui {

struct PlacedPoint {
    const Series* series = nullptr;
    const ChartPoint* point = nullptr;
    QPointF at; ///< The marker, or the middle of the bar's top.
    QRectF bar; ///< Null for a marker.
};

bool isBars(const Series& series);
std::vector<PlacedPoint> placePoints(const Chart& chart, const ChartFrame& frame);
QRectF boxOf(const HeatCell& cell, const ChartFrame& frame);

/// Bars, and the error bars of bars and lone points.
void paintBars(QPainter& painter, const Chart& chart, const ChartFrame& frame);

/// The plain text of whatever lies under or near that position.
QString tipAt(const Chart& chart, const ChartFrame& frame, QPointF position);

} // namespace clgauge::gui
