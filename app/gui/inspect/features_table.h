#pragma once

#include "analysis/sheets/device_trends.h"

#include <functional>

class QLayout;

namespace clgauge::gui {

using TrendWanted = std::function<void(const std::string& benchmark)>;

/// A row for each of deviceFeatures(), with its share of the peak as a bar and its trend as a button. A
/// narrow table has neither.
QLayout* featuresTable(const Run& run, const Device& device, const DeviceTrends& trends, std::size_t colour,
                       bool narrow, const TrendWanted& wanted);

} // namespace clgauge::gui
