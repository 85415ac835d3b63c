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
    bool minor = false; ///< Left out where there is little room.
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

TimeCell timeCell(Nanoseconds time);
TimeCell countCell(std::uint64_t count);

/// A kernel's distinct global or local sizes, the costliest first: "16x16, driver, …".
std::string sizesOf(const RecordedKernel& kernel, LocalSize LaunchShape::*which);

/// Always those five, in that order.
std::vector<TimeTable> tablesOf(const Recording& recording);

} // namespace clgauge
