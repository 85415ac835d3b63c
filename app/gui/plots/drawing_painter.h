#pragma once

#include "analysis/plot/axes.h"
#include "analysis/plot/chart.h"
#include "analysis/plot/drawing.h"

#include <QRectF>

#include <QRect>

class QPainter;
class QString;

namespace clgauge::gui {

/// Of the font that drawings are painted in.
TextMeasure paintedTextMeasure();

/// In the colours of the theme.
void paintDrawing(QPainter& painter, const Drawing& drawing);

/// Beside a thing that the keyboard has reached, inside `room`. Qt's own tips go when a key is released.
void paintKeyboardTip(QPainter& painter, const QString& tip, const QRect& thing, const QRect& room);

inline QRectF toQt(const Box& box) {
    return {box.left, box.top, box.width(), box.height()};
}

inline Spot toSpot(QPointF point) {
    return {point.x(), point.y()};
}

// A chart under its legend, for the window, its pictures and the PDF.

/// The room that the legend needs above the axes.
int legendHeight(const Chart& chart, int width);

/// The chart's axes, in what the legend leaves of `whole`.
Axes axesOf(const Chart& chart, QRect whole);

/// Gives back what it painted below the legend, for tipAt().
Drawing paintChart(QPainter& painter, const Chart& chart, QRect whole);

} // namespace clgauge::gui
