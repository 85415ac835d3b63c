#pragma once

#include "analysis/compare/comparison.h"

namespace clgauge {

/// Each with its baseline and its titles, but no summary yet.
std::vector<ComparisonColumn> comparisonColumns(const std::vector<Source>& sources,
                                                const std::vector<Pick>& picks,
                                                std::optional<std::size_t> baseline);

/// Whether the columns hold one device, or one model of device, in two runs.
bool measuredAgain(const ComparisonColumn& earlier, const ComparisonColumn& later);

/// "2026-01-31 14:02 UTC".
std::string minuteOf(const Run& run);

} // namespace clgauge
