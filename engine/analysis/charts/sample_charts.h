#pragma once

#include "analysis/plot/chart.h"
#include "model/run.h"
#include "rules/result_selection.h"

#include <vector>

namespace clgauge {

/// Samples over time, for every measured device, and under a sustained rate its sensors.
/// Without data, one empty chart, whose caption says why.
std::vector<Chart> sampleCharts(const Run& run, const RowKey& row);

/// Likewise, how long each command was queued, submitted and running.
std::vector<Chart> phaseCharts(const Run& run, const RowKey& row);

} // namespace clgauge
