#pragma once

#include "analysis/results/figure_rows.h"
#include "model/run.h"

#include <array>
#include <string>
#include <string_view>

namespace clgauge {

inline constexpr std::array<std::string_view, 3> typeColumns{"Scalar units", "Matrix units, burst",
                                                             "Matrix units, sustained"};

/// A device's arithmetic: a row for each type that was tried, with a cell for each of typeColumns.
struct TypeTable {
    /// A bar is a share of the table's greatest figure. The share of the peak takes the place of the spread,
    /// which even a narrow view shows, and the note has the clock.
    FigureRows rows;
    std::string caption; ///< Names the matrix units' instructions and operands.
    bool triedMatrixUnits = false;
};

TypeTable typeTable(const Run& run, const Device& device);

} // namespace clgauge
