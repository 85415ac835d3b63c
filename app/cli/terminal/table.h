#pragma once

#include "cli/terminal/terminal.h"

#include <cstddef>

namespace clgauge::cli {

/// Aligned columns. Where they are wider than the terminal, the widest ones wrap; nothing is cut off. A row
/// may be short, and an empty one leaves a gap.
void printTable(Terminal& terminal, doc::Table table, std::size_t indent = 2);

/// With nothing wrapped, and without the indent.
std::size_t widthOf(const doc::Table& table);

} // namespace clgauge::cli
