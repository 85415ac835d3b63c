#pragma once

#include "cli/terminal/terminal.h"

namespace clgauge::cli {

/// Renders what a report says for a terminal. All that is folded is shown, and a chart becomes a table.
void printSection(Terminal& terminal, const doc::Section& section);

} // namespace clgauge::cli
