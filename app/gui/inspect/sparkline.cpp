#include "gui/inspect/sparkline.h"

#include "gui/style/theme.h"

#include <QPainter>

#include <algorithm>

namespace clgauge::gui {

Sparkline::Sparkline(const DeviceTrends& all, const Trend& trend) {
    constexpr std::size_t mostSteps = 30;
    const TrendPoint* after = nullptr;
    for (auto point = trend.points.rbegin(); point != trend.points.rend() && steps_.size() < mostSteps;
         ++point) {
        if (point->objection != Objection::None)
            continue;
        if (after != nullptr)
            steps_.back().newDriver = all.driverChanged(*point, *after);
        steps_.push_back({point->figure.value, false});
        after = &*point;
    }
    std::reverse(steps_.begin(), steps_.end());
}

void Sparkline::paint(QPainter& painter, const QRectF& box, const QColor& colour) const {
    if (empty())
        return;
    const auto [least, most] =
        std::minmax_element(steps_.begin(), steps_.end(),
                            [](const Step& one, const Step& other) { return one.value < other.value; });
    const double middle = (least->value + most->value) / 2;
    // The height is a fifth of the figure at least, so that noise looks flat.
    const double span = std::max({most->value - least->value, middle / 5, 1e-30});
    const double pitch = box.width() / static_cast<double>(steps_.size() - 1);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colours().muted, 1, Qt::DotLine));
    QPolygonF line;
    for (const Step& step : steps_) {
        const double across = box.left() + pitch * static_cast<double>(line.size());
        line << QPointF(across, box.center().y() - box.height() * (step.value - middle) / span);
        if (step.newDriver)
            painter.drawLine(QLineF(across - pitch / 2, box.top() - 2, across - pitch / 2, box.bottom() + 2));
    }
    painter.setPen(QPen(colour, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(line);
    painter.setBrush(colour);
    painter.drawEllipse(line.back(), 1.5, 1.5);
    painter.restore();
}

} // namespace clgauge::gui
