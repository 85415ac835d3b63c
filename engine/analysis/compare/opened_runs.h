#pragma once

#include "analysis/compare/comparison.h"
#include "model/saved_runs.h"

#include <optional>
#include <string_view>
#include <vector>

namespace clgauge {

/// What a file offers to a comparison: every device of a run, or what a saved comparison chose.
struct OpenedRuns {
    std::vector<Source> sources;
    std::vector<Pick> picks;
    bool compared = false; ///< Whether it is a comparison. Only that sets the rest.
    std::optional<std::size_t> baseline;
    std::optional<double> limit;
    Shown shown = Shown::Everything;
};

OpenedRuns openedRuns(SavedRuns saved, std::string_view fileName);

/// In their order. The first one's baseline stays, but a limit and a filter only where it is alone.
OpenedRuns inOneComparison(std::vector<OpenedRuns> files);

} // namespace clgauge
