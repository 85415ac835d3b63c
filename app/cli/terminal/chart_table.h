#pragma once

#include "analysis/plot/chart.h"
#include "cli/terminal/terminal.h"

namespace clgauge::cli {

/// A chart's figures as a table: a row for each x and a column for each series, or a heat map's grid.
void printChart(Terminal& terminal, const Chart& chart);

} // namespace clgauge::cli
