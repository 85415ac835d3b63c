#include "gui/compare/comparison_cells.h"

#include "gui/compare/column_header.h"
#include "gui/style/glyphs.h"
#include "gui/style/theme.h"

#include <QPainter>

#include <algorithm>

namespace clgauge::gui {
namespace {

constexpr int cellGap = 8;
constexpr int flagWidth = 20;

QColor colourOfJudgement(Judgement judgement) {
    switch (judgement) {
    case Judgement::Faster:
        return colours().good;
    case Judgement::Slower:
        return colours().error;
    case Judgement::NotComparable:
        return colours().warning;
    default:
        return colours().muted;
    }
}

/// Cuts so much off the left of the box.
QRect takeLeft(QRect& box, int width) {
    const QRect part(box.topLeft(), QSize(std::min(width, box.width()), box.height()));
    box.setLeft(part.right() + 1);
    return part;
}

int roomFor(const std::string& text, const QFontMetrics& metrics) {
    return text.empty() ? 0 : metrics.horizontalAdvance(toQt(text)) + cellGap;
}

} // namespace

void paintRowGround(QPainter& painter, const QRect& box, bool selected, bool startsGroup) {
    painter.fillRect(box, selected ? colours().selection : colours().surface);
    if (startsGroup)
        painter.fillRect(QRect(box.topLeft(), QSize(box.width(), 1)), colours().track);
}

ComparisonCells::ComparisonCells(const ComparisonModel& model, QObject* parent)
    : QStyledItemDelegate(parent), model_(model) {}

void ComparisonCells::measure() {
    const QFontMetrics strong(fontOf(TextRole::Strong));
    const QFontMetrics body(fontOf(TextRole::Body));
    const QFontMetrics slight(smallFont());
    figure_ = spread_ = ratio_ = verdict_ = 0;
    for (int row = 0; row < model_.rowCount(); ++row) {
        for (const ComparisonCell& cell : model_.row(row).cells) {
            figure_ = std::max(figure_, roomFor(cell.figure, strong));
            spread_ = std::max(spread_, roomFor(cell.spread, slight));
            ratio_ = std::max(ratio_, roomFor(cell.ratioText, body));
            verdict_ = std::max(verdict_, roomFor(cell.verdict, body) + (cell.flags.empty() ? 0 : flagWidth));
        }
    }
}

int ComparisonCells::narrowestColumn() const {
    return figure_ + verdict_ + 2 * cellGap;
}

void ComparisonCells::paint(QPainter* painter, const QStyleOptionViewItem& option,
                            const QModelIndex& index) const {
    painter->save();
    paintRowGround(*painter, option.rect, option.state.testFlag(QStyle::State_Selected),
                   index.row() > 0 && model_.startsGroup(index.row()));
    if (option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange)) {
        painter->setPen(colours().accent);
        painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
    }
    QRect box = option.rect.adjusted(cellGap, 0, -cellGap, 0);
    const ComparisonCell& cell = model_.cell(index);
    if (cell.result != nullptr && cell.result->value) {
        paintFigure(*painter, box, cell, static_cast<std::size_t>(index.column()));
    } else {
        const bool wrong = cell.result != nullptr && wentWrong(cell.result->status);
        const QFont font = fontOf(wrong ? TextRole::Strong : TextRole::Body);
        drawFitted(*painter, takeLeft(box, roomFor(cell.figure, QFontMetrics(font))), toQt(cell.figure), font,
                   wrong ? colours().error : colours().muted);
        drawFitted(*painter, box, toQt(cell.note), smallFont(), colours().muted);
    }
    painter->restore();
}

void ComparisonCells::paintFigure(QPainter& painter, QRect box, const ComparisonCell& cell,
                                  std::size_t column) const {
    constexpr int shortestBar = 28;
    constexpr int longestBar = 240;
    const int ratio = box.width() >= figure_ + ratio_ + verdict_ ? ratio_ : 0;
    const int spare = box.width() - figure_ - ratio_ - verdict_;
    const int spread = spare >= spread_ + shortestBar ? spread_ : 0;
    if (spare >= shortestBar) {
        const QRectF room = takeLeft(box, std::min(spare - spread, longestBar));
        const QRectF track(room.left(), room.center().y() - 4, room.width() - cellGap, 8);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(translucent(colours().muted, 0.14F));
        painter.drawRoundedRect(track, 2.5, 2.5);
        painter.setBrush(seriesColour(column));
        if (cell.bar > 0)
            painter.drawRoundedRect(
                QRectF(track.topLeft(), QSizeF(std::max(track.width() * cell.bar, 2.0), 8)), 2.5, 2.5);
    }
    const QFont body = fontOf(TextRole::Body);
    drawFitted(painter, takeLeft(box, figure_), toQt(cell.figure), fontOf(TextRole::Strong), colours().text);
    drawFitted(painter, takeLeft(box, spread), toQt(cell.spread), smallFont(), colours().muted);
    if (cell.ratio)
        drawFitted(painter, takeLeft(box, ratio), toQt(cell.ratioText), body, colours().text);
    drawFitted(painter, takeLeft(box, roomFor(cell.verdict, QFontMetrics(body))), toQt(cell.verdict), body,
               colourOfJudgement(cell.judgement));
    if (cell.flags.empty())
        return;
    drawGlyph(painter, Glyph::Alert, takeLeft(box, flagWidth).translated(-4, 0), colours().warning, 13);
    if (box.width() >= 3 * flagWidth)
        drawFitted(painter, box, toQt(cell.note), smallFont(), colours().warning);
}

} // namespace clgauge::gui
