#pragma once

#include "supervisor/supervisor.h"

#include <filesystem>

namespace clgauge {

/// Gives a measured kernel's plan the peaks of each device on which it has a winner: from the run itself,
/// else from a recent run in the history, else measured now, unless CLGAUGE_MEASURE_PEAKS is 0. Blocks as
/// Supervisor::measure() does.
void addDevicePeaks(Supervisor& supervisor, Run& run, const std::filesystem::path& history,
                    const Observer& observer);

} // namespace clgauge
