#pragma once

#include "analysis/recording/known_figures.h"
#include "model/recording.h"

#include <filesystem>

namespace clgauge {

/// What the history's latest runs measured on this machine's device of that model, under the same driver. A
/// history that cannot be read gives nothing.
KnownFigures figuresFromHistory(const RecordedDevice& device, const std::filesystem::path& history);

} // namespace clgauge
