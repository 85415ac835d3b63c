#pragma once

#include "analysis/plot/chart.h"

#include <string>

namespace clgauge {

/// For a spreadsheet: a line of headings with the units, and a line for each point or measured cell.
std::string tabbedData(const Chart& chart);

} // namespace clgauge
