#pragma once

#include "analysis/results/figure_rows.h"
#include "model/run.h"

#include <cstddef>
#include <string>
#include <vector>

namespace clgauge {

struct ResultColumn {
    std::size_t device = 0; ///< Index into Run::devices.
    std::string title;
    std::size_t colour = 0;
};

/// The headline figures. Rows and columns come from the plan, so they stay put while a run fills them.
struct ResultsTable {
    std::vector<ResultColumn> columns;
    FigureRows rows;
    std::string barKey; ///< What the bars show, as a sentence. Empty where there is none.
};

ResultsTable resultsTable(const Run& run);

/// Without cells.
FigureRow figureRow(const Run& run, const RowKey& key);
/// Its bar is the figure's merit until scaleBars(), and its note only says why there is no figure.
FigureCell figureCell(const Run& run, const Result& headline, std::size_t colour);
/// The share of the peak or the link that a figure reaches, for a bar that stands alone. Zero without one.
double barOfCeiling(const Run& run, const Result& result);
/// Adds its queue mode to each title that needs it.
void nameQueueModes(FigureRows& rows);
/// Against the best of each row. A figure that is alone in its row gets no bar.
void scaleBars(FigureRows& rows);

/// What FigureCell::detail holds, for any result.
std::string describe(const Run& run, const Result& result);

/// "noisy, no output".
std::string marksInBrief(const Result& result);
/// A sentence for each mark.
std::vector<std::string> marksInFull(const Result& result);

} // namespace clgauge
