#pragma once

#include "analysis/plot/chart.h"
#include "analysis/sheets/device_trends.h"

namespace clgauge {

/// The figures over time, with a guide at each change of the driver. Only those that stand are on the line.
Chart trendChart(const DeviceTrends& all, const Trend& trend, std::size_t colour);

} // namespace clgauge
