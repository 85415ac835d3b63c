#include "gui/plots/chart_painter.h"

#include "analysis/plot/chart_layout.h"
#include "gui/plots/drawing_painter.h"
#include "gui/style/cell_painting.h"
#include "gui/style/theme.h"

#include <QPainter>

#include <algorithm>

namespace clgauge::gui {
namespace {

constexpr int legendInset = 4;
constexpr int nameIndent = static_cast<int>(LegendEntry::keyBox.right) + 5;

/// Entries flow like words.
std::vector<QRect> legendBoxes(const std::vector<LegendEntry>& legend, int width) {
    const QFontMetrics metrics(smallFont());
    std::vector<QRect> boxes;
    QPoint next(legendInset, 0);
    for (const LegendEntry& entry : legend) {
        const int needed =
            std::min(nameIndent + metrics.horizontalAdvance(toQt(entry.name)) + 2, width - 2 * legendInset);
        if (next.x() > legendInset && next.x() + needed > width)
            next = {legendInset, next.y() + metrics.height() + 1};
        boxes.emplace_back(next, QSize(needed, metrics.height()));
        next.rx() += needed + 8;
    }
    return boxes;
}

} // namespace

int legendHeight(const Chart& chart, int width) {
    const std::vector<QRect> boxes = legendBoxes(legendOf(chart), width);
    return (boxes.empty() ? 0 : boxes.back().bottom()) + static_cast<int>(chartHeadroom);
}

Axes axesOf(const Chart& chart, QRect whole) {
    const QRectF room = whole.adjusted(0, legendHeight(chart, whole.width()), 0, 0);
    return {chart.x, chart.y, {room.left(), room.top(), room.right(), room.bottom()}, paintedTextMeasure()};
}

Drawing paintChart(QPainter& painter, const Chart& chart, QRect whole) {
    const std::vector<LegendEntry> legend = legendOf(chart);
    const std::vector<QRect> boxes = legendBoxes(legend, whole.width());
    for (std::size_t index = 0; index < legend.size(); ++index) {
        const QRect box = boxes[index].translated(whole.topLeft());
        painter.save();
        drawFitted(painter, box.adjusted(nameIndent, 0, 0, 0), toQt(legend[index].name), smallFont(),
                   colours().muted);
        painter.translate(box.left(), box.center().y() - LegendEntry::keyBox.centre().y);
        paintDrawing(painter, legend[index].key);
        painter.restore();
    }
    Drawing drawing = layOut(chart, axesOf(chart, whole));
    paintDrawing(painter, drawing);
    return drawing;
}

} // namespace clgauge::gui
