#pragma once

#include "cli/terminal/terminal.h"

#include <cstddef>
#include <vector>

namespace clgauge::cli {

enum class Align { Left, Right };

/// Aligned columns. Where they are wider than the terminal, the widest ones wrap; nothing is cut off.
struct Table {
    std::vector<Align> columns;
    /// A row may be short. A row of one cell spans the table, as a heading does.
    std::vector<std::vector<Span>> rows;
    std::size_t indent = 0;

    /// With nothing wrapped.
    std::size_t width() const;
    void print(Terminal& terminal) const;
};

/// How wide a column of bars can be beside the rest of the table, which matters more.
std::size_t barWidthBeside(const Terminal& terminal, const Table& rest);

} // namespace clgauge::cli
