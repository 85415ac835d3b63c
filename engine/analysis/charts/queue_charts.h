#pragma once

#include "analysis/plot/chart.h"
#include "model/run.h"
#include "rules/result_selection.h"

#include <vector>

namespace clgauge {

/// The row's benchmark in each queue mode, for every measured device.
/// Without data, one empty chart, whose caption says why.
std::vector<Chart> queueCharts(const Run& run, const RowKey& row);

} // namespace clgauge
