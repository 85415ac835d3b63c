#pragma once

#include "analysis/sheets/device_trends.h"

#include <QRectF>

class QPainter;

namespace clgauge::gui {

/// The last figures that stand as the device's speed, at even steps.
class Sparkline {
public:
    Sparkline(const DeviceTrends& all, const Trend& trend);

    /// One figure is no trend.
    bool empty() const { return steps_.size() < 2; }
    /// A faint line marks each change of the driver.
    void paint(QPainter& painter, const QRectF& box, const QColor& colour) const;

private:
    struct Step {
        double value;
        bool newDriver;
    };

    std::vector<Step> steps_;
};

} // namespace clgauge::gui
