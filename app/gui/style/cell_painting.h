#pragma once

#include <QRect>

class QColor;
class QFont;
class QPainter;
class QStyleOptionViewItem;

// What the tables of figures draw their cells with.
namespace clgauge::gui {

/// Cuts so much off the left of the box.
QRect takeLeft(QRect& box, int width);

/// One line, vertically centred and cut to fit.
void drawFitted(QPainter& painter, const QRect& box, const QString& text, const QFont& font,
                const QColor& colour, Qt::TextElideMode elide = Qt::ElideRight);

/// A track across the box, with that share of it filled. Any share above zero can be seen.
void drawShareBar(QPainter& painter, const QRectF& box, double share, const QColor& colour);

/// Marks the selection and the start of a group.
void paintRowGround(QPainter& painter, const QRect& box, bool selected, bool startsGroup);

/// Also marks the cell that the keyboard is on.
void paintCellGround(QPainter& painter, const QStyleOptionViewItem& option, bool startsGroup);

} // namespace clgauge::gui
