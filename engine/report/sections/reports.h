#pragma once

#include "analysis/compare/comparison.h"
#include "report/document/document.h"

// The contents of the two reports. A document points into its runs, which must outlive it.
namespace clgauge::doc {

Document runReport(const Run& run, Medium medium);
Document comparisonReport(const Comparison& comparison, Shown shown, Medium medium);

} // namespace clgauge::doc
