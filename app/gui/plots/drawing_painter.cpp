#include "gui/plots/drawing_painter.h"

#include "analysis/plot/chart_layout.h"
#include "gui/style/cell_painting.h"
#include "gui/style/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace clgauge::gui {
namespace {

QColor colourOfInk(Ink ink, const Shape& shape) {
    switch (ink) {
    case Ink::None:
        return Qt::transparent;
    case Ink::Own:
        return std::holds_alternative<Colour>(shape.colour)
                   ? toQt(std::get<Colour>(shape.colour))
                   : seriesColour(std::get<std::size_t>(shape.colour));
    case Ink::Text:
        return colours().text;
    case Ink::Muted:
        return colours().muted;
    case Ink::Rule:
        return translucent(colours().muted, 0.5F);
    case Ink::Grid:
        return colours().track;
    case Ink::Paper:
        break;
    }
    return colours().surface;
}

/// Made once for a drawing: a timeline has hundreds of labels.
struct PlotFont {
    explicit PlotFont(QFont::Weight weight) : font(weighted(weight)), metrics(font) {}

    static QFont weighted(QFont::Weight weight) {
        QFont plain = smallFont();
        plain.setWeight(weight);
        return plain;
    }

    QFont font;
    QFontMetricsF metrics;
};

/// Paints one shape, by the kind of its form.
class FormPainter {
public:
    FormPainter(QPainter& painter, const Shape& shape, const PlotFont& font)
        : painter_(painter), shape_(shape), style_(styleOf(shape.look)), font_(font) {}

    void operator()(const Box& box) const {
        // On whole pixels, which is sharp and, for the thousands of a timeline, quick.
        if (style_.stroke == Ink::None) {
            painter_.setRenderHint(QPainter::Antialiasing, false);
            painter_.fillRect(toQt(box), shaded(style_.fill));
        } else {
            withPenAndBrush().drawRect(toQt(box));
        }
    }

    void operator()(const Corners& corners) const {
        QPolygonF polygon;
        for (const auto& [x, y] : corners)
            polygon << QPointF(x, y);
        if (style_.fill == Ink::None)
            withPenAndBrush().drawPolyline(polygon);
        else
            withPenAndBrush().drawPolygon(polygon);
    }

    void operator()(const Disc& disc) const {
        withPenAndBrush().drawEllipse(QPointF(disc.centre.x, disc.centre.y), disc.radius, disc.radius);
    }

    void operator()(const Lettering& lettering) const {
        const auto& [font, metrics] = font_;
        const QString text = toQt(lettering.text);
        const double width = metrics.horizontalAdvance(text);
        const QPointF start(std::round(-width * static_cast<int>(lettering.anchor) / 2),
                            std::round(metrics.capHeight() / 2));
        painter_.save();
        painter_.translate(std::round(lettering.at.x), std::round(lettering.at.y));
        painter_.rotate(lettering.upright ? -90 : 0);
        painter_.scale(lettering.scale, lettering.scale);
        if (style_.haloed)
            painter_.fillRect(
                QRectF(start.x() - 1, 1 - metrics.height() / 2, width + 2, metrics.height() - 2),
                translucent(colours().surface, 0.8F));
        painter_.setFont(font);
        painter_.setPen(shaded(style_.fill));
        painter_.drawText(start, text);
        painter_.restore();
    }

private:
    QColor shaded(Ink ink) const {
        const QColor colour = colourOfInk(ink, shape_);
        return translucent(colour, colour.alphaF() * static_cast<float>(style_.opacity * shape_.opacity));
    }

    QPainter& withPenAndBrush() const {
        QPen pen(shaded(style_.stroke), style_.strokeWidth,
                 style_.stroke == Ink::None ? Qt::NoPen : Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
        QList<qreal> dashes;
        for (const double length : dashesOf(shape_.dash))
            dashes << length / style_.strokeWidth;
        if (!dashes.isEmpty())
            pen.setDashPattern(dashes);
        painter_.setRenderHint(QPainter::Antialiasing);
        painter_.setPen(pen);
        painter_.setBrush(style_.fill == Ink::None ? QBrush() : QBrush(shaded(style_.fill)));
        return painter_;
    }

    QPainter& painter_;
    const Shape& shape_;
    const LookStyle& style_;
    const PlotFont& font_;
};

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

TextMeasure paintedTextMeasure() {
    const QFontMetricsF metrics(smallFont());
    return {[metrics](const std::string& text) { return metrics.horizontalAdvance(toQt(text)); },
            std::round(metrics.height())};
}

void paintDrawing(QPainter& painter, const Drawing& drawing) {
    const PlotFont normal(QFont::Normal);
    const PlotFont bold(QFont::DemiBold);
    for (const std::vector<Shape>* shapes : {&drawing.back, &drawing.clipped, &drawing.front}) {
        painter.save();
        if (shapes == &drawing.clipped)
            painter.setClipRect(toQt(drawing.clip), Qt::IntersectClip);
        for (const Shape& shape : *shapes)
            std::visit(FormPainter(painter, shape, styleOf(shape.look).bold ? bold : normal), shape.form);
        painter.restore();
    }
}

void paintKeyboardTip(QPainter& painter, const QString& tip, const QRect& thing, const QRect& room) {
    constexpr int gap = 8;
    constexpr QMargins padding(7, 4, 7, 4);
    const QRect widest(0, 0, std::min(room.width() - 4 * gap, 380), 0);
    QRect box = QFontMetrics(smallFont()).boundingRect(widest, Qt::TextWordWrap, tip).marginsAdded(padding);
    const bool fitsRight = thing.right() + gap + box.width() <= room.right();
    const int left = fitsRight ? thing.right() + gap : thing.left() - gap - box.width();
    const int top = std::min(thing.bottom() + gap, room.bottom() - box.height());
    box.moveTo(std::max(left, room.left() + 1), std::max(top, room.top() + 1));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colours().muted);
    painter.setBrush(colours().surface);
    painter.drawRoundedRect(QRectF(box).translated(-0.5, -0.5), 4, 4);
    painter.setFont(smallFont());
    painter.setPen(colours().text);
    painter.drawText(box.marginsRemoved(padding), Qt::TextWordWrap, tip);
    painter.restore();
}

int legendHeight(const Chart& chart, int width) {
    const std::vector<QRect> boxes = legendBoxes(legendOf(chart), width);
    return (boxes.empty() ? 0 : boxes.back().bottom()) + static_cast<int>(chartHeadroom);
}

Axes axesOf(const Chart& chart, QRect whole) {
    const QRectF room = whole.adjusted(0, legendHeight(chart, whole.width()), 0, 0);
    return axesWithin(chart, {room.left(), room.top(), room.right(), room.bottom()}, paintedTextMeasure());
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
