#pragma once

#include "cli/terminal/terminal.h"
#include "cli/views/findings_view.h"
#include "model/run.h"

namespace clgauge::cli {

/// Everything that was measured: the headline figures, curves and sweeps as tables, and the verdicts.
void printResults(Terminal& terminal, const Run& run, Detail detail);

} // namespace clgauge::cli
