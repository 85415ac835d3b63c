#include "gui/style/cell_painting.h"

#include "gui/style/theme.h"

#include <QPainter>
#include <QStyleOptionViewItem>

#include <algorithm>

namespace clgauge::gui {

QRect takeLeft(QRect& box, int width) {
    const QRect part(box.topLeft(), QSize(std::min(width, box.width()), box.height()));
    box.setLeft(part.right() + 1);
    return part;
}

void drawFitted(QPainter& painter, const QRect& box, const QString& text, const QFont& font,
                const QColor& colour, Qt::TextElideMode elide) {
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(box, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text.simplified(), elide, box.width()));
}

void drawShareBar(QPainter& painter, const QRectF& box, double share, const QColor& colour) {
    QRectF bar(box.left(), box.center().y() - 4, box.width(), 8);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(translucent(colours().muted, 0.14F));
    painter.drawRoundedRect(bar, 2.5, 2.5);
    if (share <= 0)
        return;
    bar.setWidth(std::max(bar.width() * share, 2.0));
    painter.setBrush(colour);
    painter.drawRoundedRect(bar, 2.5, 2.5);
}

void paintRowGround(QPainter& painter, const QRect& box, bool selected, bool startsGroup) {
    painter.fillRect(box, selected ? colours().selection : colours().surface);
    if (startsGroup)
        painter.fillRect(QRect(box.topLeft(), QSize(box.width(), 1)), colours().track);
}

void paintCellGround(QPainter& painter, const QStyleOptionViewItem& option, bool startsGroup) {
    paintRowGround(painter, option.rect, option.state.testFlag(QStyle::State_Selected), startsGroup);
    if (option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange)) {
        painter.setPen(colours().accent);
        painter.drawRect(option.rect.adjusted(0, 0, -1, -1));
    }
}

} // namespace clgauge::gui
