#pragma once

#include "analysis/compare/comparison.h"
#include "analysis/plot/chart.h"

#include <vector>

// Each of these draws every column in its colour, and returns no chart where there is nothing to draw.
namespace clgauge {

/// For each group of rows, bars from 1 to the speed against the baseline, with their intervals.
std::vector<Chart> ratioCharts(const Comparison& comparison);

/// The row's figures as bars, with their intervals.
std::vector<Chart> figureCharts(const Comparison& comparison, const FigureRow& row);

/// Against the benchmark's axis, a chart for each kind; without an axis, its kinds as grouped bars.
std::vector<Chart> overlaidCurves(const Comparison& comparison, const FigureRow& row);

/// Against the work-items of a group, where local sizes were swept.
std::vector<Chart> overlaidSweeps(const Comparison& comparison, const FigureRow& row);

std::vector<Chart> overlaidRooflines(const Comparison& comparison);

} // namespace clgauge
