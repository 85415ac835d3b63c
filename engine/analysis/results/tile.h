#pragma once

#include "analysis/results/ceiling.h"
#include "analysis/results/results_table.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace clgauge {

/// The figure that stands for a group of benchmarks in a run's summary. It points into its run.
struct Tile {
    RowKey row;
    const Result* result = nullptr;
    std::string group;  ///< "Compute".
    std::string title;  ///< "FP32".
    std::string number; ///< "67.1", or the status as a word.
    std::string unit;   ///< "TFLOP/s".
    std::string spread;
    std::string remark;   ///< Its marks, or why there is no figure.
    bool doubted = false; ///< Whether the remark speaks against the figure.
    std::optional<CeilingShare> reach;
    Judgement trend = Judgement::NoFigure; ///< Faster, Slower or CannotTell, against the last run.
    std::string change;                    ///< "3.1% faster than the last run".
    std::string detail;
    std::vector<std::pair<std::string, std::string>> others; ///< A few more titles and figures of the group.
};

/// At most four, of that column of the run's table.
std::vector<Tile> tilesOf(const Run& run, const ResultsTable& table, std::size_t column);

} // namespace clgauge
