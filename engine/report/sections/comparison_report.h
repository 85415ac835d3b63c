#pragma once

#include "analysis/compare/comparison.h"
#include "report/document/document.h"

namespace clgauge::doc {

/// It points into the runs, which must outlive it.
Document comparisonReport(const Comparison& comparison, Shown shown, Medium medium);

/// A run's report, which now opens with how the run stands to its baseline, and to a limit if there is one.
Document ledByComparison(Document report, const Comparison& comparison, Medium medium);

/// The conclusions come last. Capabilities are shown if asked for, or where there are no results.
/// `capabilities` is a search, which may be empty. If it is not, only what it finds is shown.
Section comparisonOnTerminal(const Comparison& comparison, Shown shown,
                             const std::optional<std::string>& capabilities, Medium medium);

} // namespace clgauge::doc
