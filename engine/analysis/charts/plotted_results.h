#pragma once

#include "analysis/plot/chart.h"
#include "model/run.h"
#include "rules/result_selection.h"

#include <string>
#include <vector>

// How a result, or the lack of one, appears in a chart.
namespace clgauge {

/// "Memory read on 4 queues".
std::string rowTitle(const Run& run, const RowKey& row);

/// An axis for figures of this unit, titled "Throughput", "Bandwidth" or "Time".
ChartAxis figureAxis(const std::string& unit);

/// The result's figure and interval at `x`, with all that is known of it in the tip. Needs a value.
ChartPoint pointOf(const Run& run, const Result& result, double x, const std::string& heading);

/// `charts`, or else one without data. Its caption is the reason why the row has no figure, if it has
/// none, and `advice` otherwise.
std::vector<Chart> orExplained(std::vector<Chart> charts, const Run& run, const RowKey& row,
                               const std::string& advice);

} // namespace clgauge
