#include "gui/figures/figure_cells.h"

#include "gui/style/cell_painting.h"
#include "gui/style/glyphs.h"
#include "gui/style/theme.h"
#include "rules/trust.h"

#include <QPainter>

#include <algorithm>

namespace clgauge::gui {
namespace {

constexpr int cellGap = 8;
constexpr int flagWidth = 20;
constexpr int shortestBar = 28;
constexpr int longestBar = 320;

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

/// A track across the box, with that share of it filled. Any share above zero can be seen.
void drawShareBar(QPainter& painter, const QRectF& box, double share, const QColor& colour) {
    QRectF bar(box.left(), box.center().y() - 4, box.width(), 8);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(translucent(colours().muted, 0.14F));
    painter.drawRoundedRect(bar, 2.5, 2.5);
    bar.setWidth(std::max(bar.width() * share, 2.0));
    painter.setBrush(colour);
    painter.drawRoundedRect(bar, 2.5, 2.5);
}

int roomFor(const std::string& text, const QFontMetrics& metrics) {
    return text.empty() ? 0 : metrics.horizontalAdvance(toQt(text)) + cellGap;
}

} // namespace

FigureCells::FigureCells(const FigureModel& model, QObject* parent)
    : QStyledItemDelegate(parent), model_(model) {}

void FigureCells::measure() {
    const QFontMetrics strong(fontOf(TextRole::Strong));
    const QFontMetrics body(fontOf(TextRole::Body));
    const QFontMetrics slight(smallFont());
    // So that little moves while a run fills the table.
    figure_ = roomFor("88.8 GFLOP/s", strong);
    spread_ = roomFor("±8.8%", slight);
    ratio_ = verdict_ = note_ = 0;
    bars_ = false;
    for (int row = 0; row < model_.rowCount(); ++row) {
        for (const FigureCell& cell : model_.row(row).cells) {
            bars_ = bars_ || cell.bar > 0;
            if (!cell.measured())
                continue;
            note_ = std::max(note_, cell.flags.empty() ? roomFor(cell.note, slight) : 0);
            figure_ = std::max(figure_, roomFor(cell.figure, strong));
            spread_ = std::max(spread_, roomFor(cell.spread, slight));
            ratio_ = std::max(ratio_, roomFor(cell.ratioText, body));
            verdict_ = std::max(verdict_, roomFor(cell.verdict, body) + roomFor(cell.marks, slight) +
                                              (cell.flags.empty() ? 0 : flagWidth));
        }
    }
}

int FigureCells::narrowestColumn() const {
    // One lopsided interval is not worth scrolling for.
    const int spread = std::min(spread_, roomFor("±8.8%", QFontMetrics(smallFont())));
    return figure_ + std::max(verdict_, spread + shortestBar) + 2 * cellGap;
}

void FigureCells::paint(QPainter* painter, const QStyleOptionViewItem& option,
                        const QModelIndex& index) const {
    painter->save();
    paintRowGround(*painter, option.rect, option.state.testFlag(QStyle::State_Selected),
                   index.row() > 0 && model_.startsGroup(index.row()));
    if (option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange)) {
        painter->setPen(colours().accent);
        painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
    }
    paintFigure(*painter, option.rect.adjusted(cellGap, 0, -cellGap, 0), model_.cell(index));
    painter->restore();
}

void FigureCells::paintFigure(QPainter& painter, QRect box, const FigureCell& cell) const {
    const int ratio = box.width() >= figure_ + ratio_ + verdict_ ? ratio_ : 0;
    const int spare = box.width() - figure_ - ratio_ - verdict_;
    const int spread = spare >= spread_ + shortestBar ? spread_ : 0;
    // Notes get the room that they need, but leave the bar two fifths.
    const int bar =
        std::min(std::max({spare - spread - note_, (spare - spread) * 2 / 5, shortestBar}), longestBar);
    const QRect track = takeLeft(box, bars_ && spare >= shortestBar ? bar : 0);
    if (cell.bar > 0 && !track.isEmpty())
        drawShareBar(painter, track.adjusted(0, 0, -cellGap, 0), cell.bar, seriesColour(cell.colour));
    if (!cell.measured()) {
        // Its reason matters more than standing in line with the figures.
        if (roomFor(cell.figure + cell.note, QFontMetrics(fontOf(TextRole::Body))) > box.width())
            box.setLeft(track.left());
        const bool wrong = cell.failed();
        const QFont font = fontOf(wrong ? TextRole::Strong : TextRole::Body);
        drawFitted(painter, takeLeft(box, roomFor(cell.figure, QFontMetrics(font))), toQt(cell.figure), font,
                   wrong ? colours().error : colours().muted);
        drawFitted(painter, box, toQt(cell.note), smallFont(), colours().muted);
        return;
    }
    const QFont body = fontOf(TextRole::Body);
    drawFitted(painter, takeLeft(box, figure_), toQt(cell.figure), fontOf(TextRole::Strong), colours().text);
    drawFitted(painter, takeLeft(box, spread), toQt(cell.spread), smallFont(), colours().muted);
    std::string verdict = cell.verdict;
    if (cell.ratio && ratio > 0) {
        drawFitted(painter, takeLeft(box, ratio), toQt(cell.ratioText), body, colours().text);
        // A verdict such as "3.2× faster" would say the ratio again.
        if (cell.byFactor && cell.judgement == Judgement::Faster)
            verdict = "faster";
    }
    drawFitted(painter, takeLeft(box, roomFor(verdict, QFontMetrics(body))), toQt(verdict), body,
               colourOfJudgement(cell.judgement));
    drawFitted(painter, takeLeft(box, roomFor(cell.marks, QFontMetrics(smallFont()))), toQt(cell.marks),
               smallFont(), isSound(*cell.result) ? colours().muted : colours().error);
    if (!cell.flags.empty())
        drawGlyph(painter, Glyph::Alert, takeLeft(box, flagWidth).translated(-4, 0), colours().warning, 13);
    // A stump of a word says nothing; the tooltip has all of it.
    if (box.width() >= std::min(roomFor(cell.note, QFontMetrics(smallFont())) - cellGap, 3 * flagWidth))
        drawFitted(painter, box, toQt(cell.note), smallFont(),
                   cell.flags.empty() ? colours().muted : colours().warning);
}

} // namespace clgauge::gui
