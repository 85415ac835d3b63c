#include "gui/compare/comparison_cells.h"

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

int roomFor(const std::string& text, const QFontMetrics& metrics) {
    return text.empty() ? 0 : metrics.horizontalAdvance(toQt(text)) + cellGap;
}

} // namespace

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
            verdict_ = std::max(verdict_, roomFor(cell.verdict, body) + roomFor(cell.marks, slight) +
                                              (cell.flags.empty() ? 0 : flagWidth));
        }
    }
}

int ComparisonCells::narrowestColumn() const {
    return figure_ + verdict_ + 2 * cellGap;
}

void ComparisonCells::paint(QPainter* painter, const QStyleOptionViewItem& option,
                            const QModelIndex& index) const {
    painter->save();
    paintCellGround(*painter, option, index.row() > 0 && model_.startsGroup(index.row()));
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
    if (spare >= shortestBar)
        drawShareBar(painter, takeLeft(box, std::min(spare - spread, longestBar)).adjusted(0, 0, -cellGap, 0),
                     cell.bar, seriesColour(column));
    const QFont body = fontOf(TextRole::Body);
    drawFitted(painter, takeLeft(box, figure_), toQt(cell.figure), fontOf(TextRole::Strong), colours().text);
    drawFitted(painter, takeLeft(box, spread), toQt(cell.spread), smallFont(), colours().muted);
    std::string verdict = cell.verdict;
    if (cell.ratio && ratio > 0) {
        drawFitted(painter, takeLeft(box, ratio), toQt(cell.ratioText), body, colours().text);
        // A verdict such as "3.2× faster" would say the ratio again.
        if (verdict.starts_with(cell.ratioText))
            verdict.erase(0, cell.ratioText.size());
    }
    drawFitted(painter, takeLeft(box, roomFor(verdict, QFontMetrics(body))), toQt(verdict), body,
               colourOfJudgement(cell.judgement));
    drawFitted(painter, takeLeft(box, roomFor(cell.marks, QFontMetrics(smallFont()))), toQt(cell.marks),
               smallFont(), isSound(*cell.result) ? colours().muted : colours().error);
    if (cell.flags.empty())
        return;
    drawGlyph(painter, Glyph::Alert, takeLeft(box, flagWidth).translated(-4, 0), colours().warning, 13);
    if (box.width() >= 3 * flagWidth)
        drawFitted(painter, box, toQt(cell.note), smallFont(), colours().warning);
}

} // namespace clgauge::gui
