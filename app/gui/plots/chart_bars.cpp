#include "gui/plots/chart_bars.h"

#include "gui/style/theme.h"

#include <QPainter>

#include <algorithm>
#include <map>

namespace clgauge::gui {
namespace {

constexpr double widestBar = 64;

/// The pixels that the bars of one x share. Those of a histogram all but touch.
double slotWidth(const Chart& chart, const Series& series, const ChartFrame& frame) {
    const auto between = [&](double from, double to) {
        return frame.toPixels(to, 1).x() - frame.toPixels(from, 1).x();
    };
    if (chart.x.categories.empty() && series.points.size() > 1)
        return std::max(between(series.points[0].x, series.points[1].x) - 1, 1.0);
    return 0.76 * between(0, 1);
}

} // namespace

bool isBars(const Series& series) {
    return series.style == SeriesStyle::Bars || series.style == SeriesStyle::StackedBars;
}

std::vector<PlacedPoint> placePoints(const Chart& chart, const ChartFrame& frame) {
    const auto sideBySide =
        static_cast<double>(std::count_if(chart.series.begin(), chart.series.end(), [](const Series& series) {
            return series.style == SeriesStyle::Bars;
        }));
    double place = 0;
    std::map<double, double> stacks;
    std::vector<PlacedPoint> placed;
    for (const Series& series : chart.series) {
        const bool stacked = series.style == SeriesStyle::StackedBars;
        const double abreast = series.style == SeriesStyle::Bars ? sideBySide : 1;
        const double width = std::min(slotWidth(chart, series, frame) / abreast, widestBar);
        const double shift = series.style == SeriesStyle::Bars ? (place++ - (abreast - 1) / 2) * width : 0;
        for (const ChartPoint& point : series.points) {
            const double base = stacked ? stacks[point.x] : 0;
            const QPointF at = frame.toPixels(point.x, base + point.y) + QPointF(shift, 0);
            const QPointF foot(at.x() + width / 2 - (abreast > 1 ? 1 : 0), frame.toPixels(point.x, base).y());
            placed.push_back(
                {&series, &point, at, isBars(series) ? QRectF(at - QPointF(width / 2, 0), foot) : QRectF()});
            if (stacked)
                stacks[point.x] += point.y;
        }
    }
    return placed;
}

QRectF boxOf(const HeatCell& cell, const ChartFrame& frame) {
    const auto x = static_cast<double>(cell.column);
    const auto y = static_cast<double>(cell.row);
    return QRectF(frame.toPixels(x - 0.5, y - 0.5), frame.toPixels(x + 0.5, y + 0.5)).normalized();
}

void paintBars(QPainter& painter, const Chart& chart, const ChartFrame& frame) {
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [series, point, at, bar] : placePoints(chart, frame)) {
        if (isBars(*series))
            painter.fillRect(bar, fillOf(*series));
        if (!point->interval || (series->style != SeriesStyle::Bars && series->style != SeriesStyle::Points))
            continue;
        const double low = frame.toPixels(point->x, point->interval->low).y();
        const double high = frame.toPixels(point->x, point->interval->high).y();
        painter.setPen(QPen(isBars(*series) ? colours().text : seriesColour(series->colour), 1));
        painter.drawLine(QLineF(at.x(), low, at.x(), high));
        for (const double end : {low, high})
            painter.drawLine(QLineF(at.x() - 3, end, at.x() + 3, end));
    }
}

QString tipAt(const Chart& chart, const ChartFrame& frame, QPointF position) {
    if (!frame.area.contains(position.toPoint()))
        return {};
    for (const HeatCell& cell : chart.cells) {
        if (boxOf(cell, frame).contains(position))
            return toQt(cell.tip);
    }
    double nearest = 24;
    std::string tip;
    for (const PlacedPoint& placed : placePoints(chart, frame)) {
        const double distance = placed.bar.contains(position) ? 0 : QLineF(position, placed.at).length();
        if (distance < nearest) {
            nearest = distance;
            tip = placed.point->tip;
        }
    }
    return toQt(tip);
}

} // namespace clgauge::gui
