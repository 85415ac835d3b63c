#pragma once

#include "model/run.h"
#include "rules/result_selection.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace clgauge {

struct ResultCell {
    std::optional<std::size_t> result; ///< Index into Run::results; unset until the case has a headline.
    std::optional<Status> status;
    std::string figure;  ///< "66.4 TFLOP/s", or the status as a word.
    std::string spread;  ///< "±0.1%".
    std::string note;    ///< A few words: "99% of peak, noisy", or the start of the reason.
    std::string detail;  ///< All of it, in lines: interval, count, local size, variant, timer, marks, reason.
    double bar = 0;      ///< From 0 to 1 among like figures. Longer is better, also for latencies.
    std::string partial; ///< What was sampled of a case that gave no figure, if anything was.
};

struct ResultRow {
    RowKey key;
    std::string group; ///< "Compute", "Memory", ...; rows of a group are adjacent.
    std::string title; ///< Names the queue mode too, where the benchmark has several rows.
    std::string explanation;
    std::vector<ResultCell> cells; ///< One for each column.
};

struct ResultColumn {
    std::size_t device = 0; ///< Index into Run::devices, and so its colour.
    std::string title;
};

/// The headline figures. Rows and columns come from the plan, so they stay put while a run fills them.
struct ResultsTable {
    std::vector<ResultColumn> columns;
    std::vector<ResultRow> rows;
};

ResultsTable resultsTable(const Run& run);

/// What ResultCell::detail holds, for any result.
std::string describe(const Run& run, const Result& result);

/// "noisy, no output".
std::string marksInBrief(const Result& result);
/// A sentence for each mark.
std::vector<std::string> marksInFull(const Result& result);

} // namespace clgauge
