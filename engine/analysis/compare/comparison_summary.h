#pragma once

#include "analysis/compare/comparison.h"

namespace clgauge {

/// For ComparisonColumn::summary.
std::string summaryOf(const Comparison& comparison, std::size_t column);

} // namespace clgauge
