#pragma once

#include "analysis/plot/chart.h"
#include "model/run.h"
#include "rules/result_selection.h"

#include <vector>

namespace clgauge {

/// The figure against Benchmark::axis or series, for every measured device.
/// Without data, one empty chart, whose caption says why.
std::vector<Chart> curveCharts(const Run& run, const RowKey& row);

} // namespace clgauge
