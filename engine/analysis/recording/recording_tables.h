#pragma once

#include "model/recording.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

// The evidence of a recording, as the window, the terminal and the reports all show it.
namespace clgauge {

struct TimeColumn {
    std::string title;
    std::string tip;
    bool numeric = false;
};

struct TimeCell {
    std::string text;
    double order = 0; ///< What a numeric column sorts by.
    std::string tip;
};

struct TimeRow {
    std::vector<TimeCell> cells;       ///< One for each column. The first names the row.
    double share = 0;                  ///< From 0 to 1, for a bar in TimeTable::barColumn.
    std::optional<std::size_t> kernel; ///< Index into Recording::kernels.
};

struct TimeTable {
    std::string id; ///< "kernels", "transfers", "builds", "idle" or "calls".
    std::string title;
    std::string caption; ///< How to read it; without rows, why there are none.
    std::vector<TimeColumn> columns;
    std::optional<std::size_t> barColumn;
    std::vector<TimeRow> rows;
};

/// Always those five, in that order.
std::vector<TimeTable> tablesOf(const Recording& recording);

} // namespace clgauge
