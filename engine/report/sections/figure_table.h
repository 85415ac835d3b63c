#pragma once

#include "analysis/results/figure_rows.h"
#include "report/document/document.h"
#include <functional>

// The figures of a run or of a comparison.
namespace clgauge::doc {

/// For a page: a column for each device. The titles link to the parts of `benchmarks`.
Table figureGrid(const FigureRows& rows, Row head, const Section& benchmarks);

/// For a terminal: a line for each device under each benchmark, which keeps their bars together at any width.
Table figureLines(const FigureRows& rows, const std::function<std::string(std::size_t column)>& keyOf);

/// For a terminal: two compared devices on one line.
Table figurePairs(const FigureRows& rows, std::size_t judged);

} // namespace clgauge::doc
