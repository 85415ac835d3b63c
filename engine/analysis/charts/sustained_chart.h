#pragma once

#include "analysis/plot/chart.h"
#include "model/run.h"

namespace clgauge {

/// A result's rate, and under it each sensor that it has readings of, in lanes on one time axis. Needs
/// samples.
Chart sustainedChart(const Run& run, const Device& device, const Result& result);

} // namespace clgauge
