#pragma once

#include "analysis/plot/chart.h"
#include "model/run.h"
#include "rules/result_selection.h"

#include <string_view>
#include <vector>

namespace clgauge {

/// The ways to look at a row of the results. The last two are of the whole run.
enum class RowPlot { Samples, Phases, Curves, WorkGroups, Queues, Timeline, Roofline, Types };

std::string_view titleOf(RowPlot plot);

/// Where there is nothing to draw, one empty chart says why. The timeline and the types have none.
std::vector<Chart> chartsOf(const Run& run, const RowKey& row, RowPlot plot);

bool hasData(const Run& run, const RowKey& row, RowPlot plot);

} // namespace clgauge
