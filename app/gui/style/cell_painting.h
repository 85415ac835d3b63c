#pragma once

#include <QRect>

class QColor;
class QFont;
class QPainter;

// What cells and headings are drawn with.
namespace clgauge::gui {

/// One line, vertically centred and cut to fit.
void drawFitted(QPainter& painter, const QRect& box, const QString& text, const QFont& font,
                const QColor& colour, Qt::TextElideMode elide = Qt::ElideRight);

/// Marks the selection and the start of a group.
void paintRowGround(QPainter& painter, const QRect& box, bool selected, bool startsGroup);

} // namespace clgauge::gui
