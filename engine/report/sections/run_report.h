#pragma once

#include "model/run.h"
#include "report/document/document.h"

namespace clgauge::doc {

/// It points into the run, which must outlive it.
Document runReport(const Run& run, Medium medium);

/// The verdicts, and what was measured. A terminal shows the end of the output, so the conclusions come last.
Section runOnTerminal(const Run& run, Medium medium);

} // namespace clgauge::doc
