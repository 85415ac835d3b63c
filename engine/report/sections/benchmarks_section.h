#pragma once

#include "model/run.h"
#include "report/document/document.h"

namespace clgauge::doc {

/// A part for each benchmark, with its particulars and its charts.
Section benchmarksSection(const Run& run, Medium medium);

/// Begins with the explanation, and is what links to the benchmark lead to.
Section benchmarkHeading(const Benchmark& benchmark);

} // namespace clgauge::doc
