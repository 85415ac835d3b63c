#pragma once

#include "model/run_summary.h"

#include <filesystem>
#include <vector>

namespace clgauge {

/// The latest first. Of runs that no cache knows yet, it reads only the last few. A history that cannot be
/// read gives none.
std::vector<RunSummary> pastRuns(const std::filesystem::path& history);

/// What the planned devices reached in the history's latest runs: the upper quartile, so that neither one
/// lucky run nor a few slow ones set the mark. A history that cannot be read gives none.
std::vector<EarlierFigure> earlierFigures(const Run& planned, const std::filesystem::path& history);

} // namespace clgauge
