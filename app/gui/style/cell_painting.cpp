#include "gui/style/cell_painting.h"

#include "gui/style/theme.h"

#include <QPainter>

namespace clgauge::gui {

void drawFitted(QPainter& painter, const QRect& box, const QString& text, const QFont& font,
                const QColor& colour, Qt::TextElideMode elide) {
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(box, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text.simplified(), elide, box.width()));
}

void paintRowGround(QPainter& painter, const QRect& box, bool selected, bool startsGroup) {
    painter.fillRect(box, selected ? colours().selection : colours().surface);
    if (startsGroup)
        painter.fillRect(QRect(box.topLeft(), QSize(box.width(), 1)), colours().track);
}

} // namespace clgauge::gui
