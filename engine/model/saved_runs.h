#pragma once

#include "model/run.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace clgauge {

/// What was chosen for a comparison. Its ratios and verdicts are worked out afresh from its runs.
struct SavedComparison {
    struct Origin {
        std::string label; ///< May be empty, like the file's name.
        std::string file;
    };
    struct Column {
        std::size_t run = 0;
        std::string device;       ///< Its id in that run.
        std::size_t baseline = 0; ///< A column's index.
    };

    std::vector<Origin> origins; ///< One for each run.
    std::vector<Column> columns;
    bool differencesOnly = false;
    std::optional<double> limit; ///< 0.05 for 5%.
};

/// What a file holds: one run, or a comparison with its runs.
struct SavedRuns {
    std::vector<Run> runs;
    std::optional<SavedComparison> comparison;
};

} // namespace clgauge
