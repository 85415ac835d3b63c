#pragma once

#include "analysis/plot/chart.h"
#include "model/run.h"
#include "rules/result_selection.h"

#include <string>
#include <vector>

namespace clgauge {

/// Each of these covers every measured device. None returns nothing: without data there is one empty
/// chart, whose caption says why and how to get some.
std::vector<Chart> sampleCharts(const Run& run, const RowKey& row);    ///< Samples over time.
std::vector<Chart> phaseCharts(const Run& run, const RowKey& row);     ///< Queued, submitted, running.
std::vector<Chart> curveCharts(const Run& run, const RowKey& row);     ///< Against Benchmark::axis or series.
std::vector<Chart> workGroupCharts(const Run& run, const RowKey& row); ///< Against local size.
std::vector<Chart> queueCharts(const Run& run, const RowKey& row);     ///< The row's benchmark in each mode.
std::vector<Chart> rooflineCharts(const Run& run);

} // namespace clgauge
