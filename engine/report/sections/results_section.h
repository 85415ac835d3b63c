#pragma once

#include "analysis/results/results_table.h"
#include "report/document/document.h"

namespace clgauge::doc {

/// Its rows link to the parts of `benchmarks`. A terminal has no such parts and no tips, so there it also
/// holds the curves, and why each missing figure is missing.
Section resultsSection(const Run& run, const ResultsTable& results, const Section& benchmarks, Medium medium);

} // namespace clgauge::doc
