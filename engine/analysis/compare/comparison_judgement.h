#pragma once

#include "analysis/compare/comparison.h"
#include "analysis/compare/measurement.h"

namespace clgauge {

/// Sets the judgement, the ratio, the flags and their texts.
void judge(FigureCell& cell, const Measurement& baseline, const Measurement& other, bool lowerIsBetter);

/// By what share of the baseline's figure a rate has fallen or a time has risen. Negative for a gain.
double lossOf(double ratio, bool lowerIsBetter);

std::optional<Ratio> overallRatio(const Comparison& comparison, std::size_t column);

} // namespace clgauge
