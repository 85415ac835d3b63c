#pragma once

#include "analysis/plot/drawing.h"

#include <QRectF>

class QPainter;

namespace clgauge::gui {

/// Of the font that drawings are painted in.
TextMeasure paintedTextMeasure();

/// In the colours of the theme.
void paintDrawing(QPainter& painter, const Drawing& drawing);

inline QRectF toQt(const Box& box) {
    return {box.left, box.top, box.width(), box.height()};
}

inline Spot toSpot(QPointF point) {
    return {point.x(), point.y()};
}

} // namespace clgauge::gui
