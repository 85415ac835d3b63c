#include "gui/plots/chart_painter.h"

#include "gui/plots/chart_bars.h"
#include "gui/style/theme.h"

#include <QPainter>

#include <algorithm>
#include <array>
#include <map>

namespace clgauge::gui {
namespace {

constexpr int inset = 4;
constexpr int headingGap = 10;
constexpr int menuWidth = 50;
constexpr int swatchWidth = 22;

struct LegendEntry {
    const Series* series;
    QRect box;
};

int titleHeight() {
    return QFontMetrics(fontOf(TextRole::Strong)).height() + 2 * inset;
}

/// Entries flow like words. A lone series needs a legend too, unless the title names it.
std::vector<LegendEntry> legendOf(const Chart& chart, int width) {
    if (chart.series.size() == 1 && chart.title.find(chart.series.front().name) != std::string::npos)
        return {};
    const QFontMetrics metrics(smallFont());
    std::vector<LegendEntry> entries;
    QPoint next(inset, titleHeight());
    for (const Series& series : chart.series) {
        if (series.name.empty() || std::any_of(entries.begin(), entries.end(), [&](const LegendEntry& entry) {
                return entry.series->name == series.name;
            }))
            continue;
        const int needed =
            std::min(swatchWidth + metrics.horizontalAdvance(toQt(series.name)) + 2, width - 2 * inset);
        if (next.x() > inset && next.x() + needed > width)
            next = {inset, next.y() + metrics.height() + 1};
        entries.push_back({&series, {next, QSize(needed, metrics.height())}});
        next.rx() += needed + 12;
    }
    return entries;
}

void paintSwatch(QPainter& painter, const Series& series, QPointF centre) {
    painter.setPen(penOf(series));
    if (series.style == SeriesStyle::Line || series.style == SeriesStyle::Outline) {
        painter.drawLine(centre - QPointF(8, 0), centre + QPointF(8, 0));
        return;
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(fillOf(series));
    const double radius = series.style == SeriesStyle::Points ? 5 : 2;
    painter.drawRoundedRect(QRectF(centre - QPointF(3, 4.5), QSizeF(9, 9)), radius, radius);
}

/// Puts each label at the first of its places that is inside the plot and still free.
class LabelPlacer {
public:
    LabelPlacer(QPainter& painter, const QRect& area) : painter_(painter), area_(area) {}

    QSizeF sizeOf(const QString& text) const {
        return QFontMetricsF(painter_.font()).size(Qt::TextSingleLine, text) + QSizeF(6, 0);
    }

    void place(const QString& text, const QColor& colour, const std::vector<QPointF>& corners) {
        for (const QPointF corner : corners) {
            const QRectF box(corner, sizeOf(text));
            if (!area_.contains(box) || std::any_of(taken_.begin(), taken_.end(), [&](const QRectF& other) {
                    return other.intersects(box);
                }))
                continue;
            taken_.push_back(box);
            painter_.fillRect(box, translucent(colours().surface, 0.8F));
            painter_.setPen(colour);
            painter_.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, text);
            return;
        }
    }

private:
    QPainter& painter_;
    QRectF area_;
    std::vector<QRectF> taken_;
};

QLineF lineOf(const Guide& guide, const ChartFrame& frame) {
    const QRectF area = frame.area;
    const QPointF at = frame.toPixels(guide.at, guide.at);
    return guide.vertical ? QLineF(at.x(), area.top(), at.x(), area.bottom())
                          : QLineF(area.left(), at.y(), area.right(), at.y());
}

std::vector<QPointF> cornersBeside(const Guide& guide, const QLineF& line, QSizeF size, bool fromTop) {
    constexpr int steps = 6;
    std::vector<QPointF> corners;
    if (guide.vertical) {
        const double pitch = size.height() + 1;
        for (int step = 0; step < steps; ++step) {
            const double top =
                fromTop ? line.y1() - headingGap + step * pitch : line.y2() - (step + 1) * pitch;
            corners.insert(corners.end(), {{line.x1() + 1, top}, {line.x1() - size.width() - 1, top}});
        }
        return corners;
    }
    // Samples crowd around their median, and then only the next row is free.
    for (const double gap : {4.0, 4 + size.height()}) {
        for (int step = 0; step < steps; ++step) {
            const double left = line.x1() + 2 + step * (size.width() + 2);
            corners.insert(corners.end(),
                           {{left, line.y1() - size.height() - gap}, {left, line.y1() + gap + 1}});
        }
    }
    return corners;
}

/// Those places first where a label of this size would hide the fewest loose points. A curve's markers do
/// not count: the room between two of them is on the curve.
std::vector<QPointF> freestFirst(std::vector<QPointF> corners, QSizeF size,
                                 const std::vector<PlacedPoint>& points) {
    constexpr double radius = 3;
    std::multimap<std::ptrdiff_t, QPointF> byHidden;
    for (const QPointF corner : corners) {
        const QRectF box = QRectF(corner, size).adjusted(-radius, -radius, radius, radius);
        const auto hides = [&](const PlacedPoint& placed) {
            return placed.series->style == SeriesStyle::Points && box.contains(placed.at);
        };
        byHidden.emplace(std::count_if(points.begin(), points.end(), hides), corner);
    }
    std::transform(byHidden.begin(), byHidden.end(), corners.begin(),
                   [](const auto& each) { return each.second; });
    return corners;
}

} // namespace

QPen penOf(const Series& series) {
    constexpr std::array dashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    return {seriesColour(series.colour), 1.6, dashes.at(series.dash % dashes.size()), Qt::SquareCap,
            Qt::RoundJoin};
}

QColor fillOf(const Series& series) {
    constexpr std::array opacities{1.0F, 0.6F, 0.35F, 0.2F};
    return translucent(seriesColour(series.colour), opacities.at(series.dash % opacities.size()));
}

int headingHeight(const Chart& chart, int width) {
    const std::vector<LegendEntry> legend = legendOf(chart, width);
    return (legend.empty() ? titleHeight() : legend.back().box.bottom()) + headingGap;
}

void paintHeading(QPainter& painter, const Chart& chart, const ChartFrame& frame) {
    const auto write = [&](const QRect& box, const std::string& text) {
        painter.drawText(box, Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(toQt(text), Qt::ElideRight, box.width()));
    };
    painter.setFont(fontOf(TextRole::Strong));
    painter.setPen(colours().text);
    write({inset, 0, frame.whole.width() - menuWidth, titleHeight()}, chart.title);

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(smallFont());
    for (const LegendEntry& entry : legendOf(chart, frame.whole.width())) {
        paintSwatch(painter, *entry.series, QPointF(entry.box.left() + 8, QRectF(entry.box).center().y()));
        painter.setPen(colours().muted);
        write(entry.box.adjusted(swatchWidth, 0, 0, 0), entry.series->name);
    }
}

void paintCells(QPainter& painter, const Chart& chart, const ChartFrame& frame) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(smallFont());
    for (const HeatCell& cell : chart.cells) {
        const QRectF box = boxOf(cell, frame).adjusted(1, 1, -1, -1);
        const QColor fill = cell.share ? toQt(heatColour(*cell.share)) : colours().track;
        const QColor ink = cell.share ? inkOn(fill) : colours().muted;
        painter.setPen(cell.best ? QPen(colours().text, 2) : QPen(Qt::NoPen));
        painter.setBrush(fill);
        painter.drawRoundedRect(box, 2, 2);
        if (cell.best) {
            // The dark theme's pale frame would vanish against the brightest cell.
            painter.setPen(QPen(ink, 1.5));
            painter.drawRect(box.adjusted(1.5, 1.5, -1.5, -1.5));
        }
        if (cell.hollow)
            painter.fillRect(box, QBrush(translucent(ink, 0.4F), Qt::BDiagPattern));
        const QString label = toQt(cell.label);
        const QFontMetrics metrics = painter.fontMetrics();
        if (metrics.horizontalAdvance(label) <= box.width() && metrics.capHeight() + 2 <= box.height()) {
            painter.setPen(ink);
            painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, label);
        }
    }
}

void paintAnnotations(QPainter& painter, const Chart& chart, const ChartFrame& frame) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(smallFont());
    painter.setPen(QPen(colours().muted, 1, Qt::DashLine));
    painter.setClipRect(frame.area);
    for (const Guide& guide : chart.guides)
        painter.drawLine(lineOf(guide, frame));

    // The label of the highest point may reach into the gap under the heading.
    const QRect room = frame.area.adjusted(0, -headingGap, 0, 0);
    painter.setClipRect(room);
    LabelPlacer labels(painter, room);
    const std::vector<PlacedPoint> points = placePoints(chart, frame);
    for (const auto& [series, point, at, bar] : points) {
        if (point->hollow) {
            painter.setPen(QPen(seriesColour(series->colour), 1.4));
            painter.setBrush(colours().surface);
            painter.drawEllipse(at, 3.6, 3.6);
        }
        if (point->label.empty())
            continue;
        const QSizeF size = labels.sizeOf(toQt(point->label));
        const QPointF middle = at - QPointF(size.width(), size.height()) / 2;
        const double top = point->interval ? frame.toPixels(point->x, point->interval->high).y() : at.y();
        const QPointF above(middle.x(), top - size.height() - (isBars(*series) ? 1 : 5));
        const QPointF down(0, size.height() / 2 + 5);
        const QPointF right(size.width() / 2 + 5, 0);
        labels.place(toQt(point->label), colours().text,
                     isBars(*series) ? std::vector{above, middle + down}
                     : series->style == SeriesStyle::Points
                         ? std::vector{middle + right, middle + down, above, middle - right}
                         : std::vector{above, middle + down, middle + right, middle - right});
    }
    // Bars fill the bottom of a plot, and curves mostly run along its top.
    const bool fromTop = std::any_of(chart.series.begin(), chart.series.end(), isBars);
    for (const Guide& guide : chart.guides) {
        const QString text = toQt(guide.label);
        const QSizeF size = labels.sizeOf(text);
        labels.place(text, colours().muted,
                     freestFirst(cornersBeside(guide, lineOf(guide, frame), size, fromTop), size, points));
    }
}

} // namespace clgauge::gui
