#include "gui/figures/tile_painting.h"

#include "gui/style/cell_painting.h"
#include "gui/style/theme.h"
#include "text/figures.h"

#include <QPainter>

#include <algorithm>

namespace clgauge::gui {
namespace {

constexpr int tileInset = 13;

QFont tileFont(double factor) {
    QFont font = fontOf(TextRole::Strong);
    if (font.pointSizeF() > 0)
        font.setPointSizeF(font.pointSizeF() * factor);
    return font;
}

int tileLine() {
    return QFontMetrics(smallFont()).height() + 3;
}

int tileHead() {
    return 2 * tileLine() + QFontMetrics(tileFont(2.1)).height();
}

int gaugeSide() {
    return tileHead() - 4;
}

void paintGauge(QPainter& painter, const QRect& box, const CeilingShare& reach, const QColor& colour) {
    constexpr int fullTurn = 360 * 16;
    const QRectF ring = QRectF(box).adjusted(3, 3, -3, -3);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colours().track, 6));
    painter.drawEllipse(ring);
    painter.setPen(QPen(colour, 6, Qt::SolidLine, Qt::FlatCap));
    painter.drawArc(ring, fullTurn / 4, -qRound(fullTurn * std::clamp(reach.share, 0.0, 1.0)));
    const int middle = box.center().y() + 3;
    painter.setFont(tileFont(formatPercent(reach.share).size() > 5 ? 0.85 : 1));
    painter.setPen(colours().text);
    painter.drawText(QRect(box.topLeft(), QPoint(box.right(), middle)), Qt::AlignHCenter | Qt::AlignBottom,
                     toQt(formatPercent(reach.share)));
    QFont caption = tileFont(0.75);
    caption.setWeight(QFont::Normal);
    painter.setFont(caption);
    painter.setPen(colours().muted);
    painter.drawText(QRect(QPoint(box.left(), middle - 1), box.bottomRight()),
                     Qt::AlignHCenter | Qt::AlignTop, "of " + toQt(reach.ceiling));
}

/// From the left of the line, which keeps what is left of it. A stump of a word is left out.
void paintWords(QPainter& painter, QRect& line, const std::string& words, const QFont& font,
                const QColor& colour) {
    const int width = QFontMetrics(font).horizontalAdvance(toQt(words));
    if (words.empty() || line.width() < std::min(width, 56))
        return;
    drawFitted(painter, line, toQt(words), font, colour);
    line.setLeft(line.left() + width + 6);
}

/// The number shrinks until it fits beside its unit.
void paintNumber(QPainter& painter, const QRect& line, const Tile& tile) {
    const QFont body = fontOf(TextRole::Body);
    const QString number = toQt(tile.number);
    const int room = line.width() - QFontMetrics(body).horizontalAdvance(toQt(tile.unit)) - 5;
    const double wanted = QFontMetricsF(tileFont(2.1)).horizontalAdvance(number);
    const QFont large = tileFont(2.1 * std::clamp(room / std::max(wanted, 1.0), 0.5, 1.0));
    const int base = line.top() + QFontMetrics(tileFont(2.1)).ascent();
    painter.setFont(large);
    painter.setPen(tile.result->value               ? colours().text
                   : wentWrong(tile.result->status) ? colours().error
                                                    : colours().muted);
    painter.drawText(line.left(), base,
                     painter.fontMetrics().elidedText(number, Qt::ElideRight, line.width()));
    painter.setFont(body);
    painter.setPen(colours().muted);
    const int left = line.left() + QFontMetrics(large).horizontalAdvance(number) + 5;
    painter.drawText(
        left, base,
        painter.fontMetrics().elidedText(toQt(tile.unit), Qt::ElideRight, line.right() + 4 - left));
}

void paintChange(QPainter& painter, QRect line, const Tile& tile) {
    const bool faster = tile.trend == Judgement::Faster;
    if (!faster && tile.trend != Judgement::Slower) {
        paintWords(painter, line, tile.change, smallFont(), colours().muted);
        return;
    }
    const QColor colour = faster ? colours().good : colours().error;
    const QPointF centre(line.left() + 4.5, QRectF(line).center().y());
    const double rise = faster ? 4 : -4;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(
        QPolygonF({centre + QPointF(-4.5, rise), centre + QPointF(4.5, rise), centre + QPointF(0, -rise)}));
    line.setLeft(line.left() + 14);
    paintWords(painter, line, tile.change, tileFont(0.9), colour);
}

} // namespace

TileRoom::TileRoom(const std::vector<Tile>& tiles) {
    for (const Tile& tile : tiles) {
        change = change || !tile.change.empty();
        others = std::max(others, static_cast<int>(tile.others.size()));
    }
}

int TileRoom::height() const {
    return 2 * tileInset - 4 + tileHead() + (change ? tileLine() + 2 : 0) +
           (others > 0 ? others * tileLine() + tileInset : 0);
}

int narrowestTile() {
    return 2 * tileInset + gaugeSide() + QFontMetrics(tileFont(1.9)).horizontalAdvance("88.8") +
           QFontMetrics(fontOf(TextRole::Body)).horizontalAdvance(" TFLOP/s") + 8;
}

void paintTile(QPainter& painter, const QRect& box, const Tile& tile, TileRoom room, const QColor& colour) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    const QRect inside = box.adjusted(tileInset, tileInset - 2, -tileInset, 0);
    const int beside = inside.width() - (tile.reach ? gaugeSide() + 4 : 0);
    int top = inside.top();
    const auto next = [&](int width, int height) {
        top += height;
        return QRect(inside.left(), top - height, width, height);
    };
    if (tile.reach)
        paintGauge(painter, {inside.right() + 1 - gaugeSide(), top + 1, gaugeSide(), gaugeSide()},
                   *tile.reach, colour);
    drawFitted(painter, next(beside, tileLine()), toQt(tile.group), fontOf(TextRole::Section),
               colours().muted);
    paintNumber(painter, next(beside, tileHead() - 2 * tileLine()), tile);

    QRect line = next(beside, tileLine());
    paintWords(painter, line, tile.title, smallFont(), colours().text);
    if (tile.doubted)
        paintWords(painter, line, tile.remark, tileFont(0.9), colours().warning);
    for (const std::string& words : {tile.spread, tile.doubted ? "" : tile.remark}) {
        // Half of an interval would be another interval. The tooltip has it all.
        if (!tile.result->value || QFontMetrics(smallFont()).horizontalAdvance(toQt(words)) <= line.width())
            paintWords(painter, line, words, smallFont(), colours().muted);
    }
    if (room.change)
        paintChange(painter, next(inside.width(), tileLine() + 2).adjusted(0, 2, 0, 0), tile);

    const QRect gap = next(inside.width(), tileInset);
    if (!tile.others.empty())
        painter.fillRect(gap.left(), gap.center().y() + 1, gap.width(), 1, colours().track);
    for (const auto& [title, figure] : tile.others) {
        line = next(inside.width(), tileLine());
        const int width =
            std::min(QFontMetrics(smallFont()).horizontalAdvance(toQt(figure)) + 2, line.width());
        drawFitted(painter, line.adjusted(0, 0, -width - 6, 0), toQt(title), smallFont(), colours().muted);
        drawFitted(painter, line.adjusted(line.width() - width, 0, 0, 0), toQt(figure), smallFont(),
                   colours().text);
    }
    painter.restore();
}

} // namespace clgauge::gui
