#pragma once

#include "model/run.h"

#include <filesystem>
#include <vector>

namespace clgauge {

/// For each tile of a finished run, the same figure in the latest run of the history that a comparison would
/// set it against. Only the last few runs that could have one are read, and a damaged one is passed over.
std::vector<PreviousFigure> previousFigures(const Run& run, const std::filesystem::path& history);

} // namespace clgauge
