#pragma once

#include "analysis/health/glance.h"
#include "analysis/plot/chart.h"

#include <QWidget>

#include <functional>
#include <vector>

// What a run's summary is put together from.
namespace clgauge::gui {

/// Cards of equal width, as many to a line as fit: `most`, or half of that, and so on.
QWidget* cardGrid(const std::vector<QWidget*>& cards, int narrowest, int most);

/// `button` may be null.
QWidget* disturbanceBanner(const Disturbance& disturbance, QWidget* button);

/// A device's name, verdict and tiles. Without `open`, which a click on a tile calls, it is a mere picture.
QWidget* glancePanel(const Run& run, const DeviceGlance& glance,
                     const std::function<void(const RowKey&)>& open);

/// A chart that does nothing but lead somewhere.
QWidget* chartButton(Chart chart, std::function<void()> open);

} // namespace clgauge::gui
