#pragma once

#include "cli/terminal/terminal.h"
#include "model/run.h"

namespace clgauge::cli {

enum class Detail { Brief, Verbose };

constexpr Detail detailFor(bool verbose) {
    return verbose ? Detail::Verbose : Detail::Brief;
}

/// The gravest first. Verbose adds their details and the drivers' logs.
void printFindings(Terminal& terminal, const Run& run, Detail detail);

} // namespace clgauge::cli
