#pragma once

#include "cli/terminal/terminal.h"
#include "model/run.h"

#include <span>

namespace clgauge::cli {

enum class Detail { Brief, Verbose };

constexpr Detail detailFor(bool verbose) {
    return verbose ? Detail::Verbose : Detail::Brief;
}

/// The gravest first. Verbose adds their details.
void printFindings(Terminal& terminal, std::span<const Finding> findings, Detail detail);

/// Prints nothing unless verbose.
void printDriverLogs(Terminal& terminal, const Run& run, Detail detail);

/// All of the run's findings, and then the logs.
void printFindings(Terminal& terminal, const Run& run, Detail detail);

} // namespace clgauge::cli
