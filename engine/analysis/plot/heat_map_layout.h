#pragma once

#include "analysis/plot/axes.h"

#include <vector>

namespace clgauge {

/// The numbers shrink to fit their cells. Where that would leave them unreadable, only the best cell is sure
/// to keep its own.
Drawing layOutHeatMap(const std::vector<HeatCell>& cells, const Axes& axes);

} // namespace clgauge
