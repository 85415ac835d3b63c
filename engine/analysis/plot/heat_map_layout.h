#pragma once

#include "analysis/plot/axes.h"

namespace clgauge {

/// The numbers shrink to fit their cells. Where that would leave them unreadable, only the best cell is sure
/// to keep its own.
Drawing layOutHeatMap(const Chart& chart, const Axes& axes);

/// The room that its colour scale takes to the right of the axes. Zero for a chart without one.
double colourScaleWidth(const Chart& chart, const TextMeasure& text);

} // namespace clgauge
