#pragma once

#include "analysis/compare/capabilities.h"
#include "analysis/compare/slowdown_check.h"
#include "cli/terminal/terminal.h"
#include "report/export.h"

namespace clgauge::cli {

struct ComparisonLook {
    Shown shown = Shown::Everything;
    bool capabilities = false; ///< They are shown anyway where there are no results.
    bool curves = false;
};

/// A terminal shows the end of the output, so the conclusions come last.
void printComparison(Terminal& terminal, const Comparison& comparison, const ComparisonLook& look);

void printCapabilities(Terminal& terminal, const Capabilities& capabilities);

void printSlowdownCheck(Terminal& terminal, const SlowdownCheck& check, double tolerance);

} // namespace clgauge::cli
