#pragma once

#include "cli/views/findings_view.h"

namespace clgauge::cli {

/// Each model's figures across its devices, and then the conclusions. Verbose adds a line for each device.
void printFleet(Terminal& terminal, const Run& run, Detail detail);

/// " on gpu1", or " on this machine" in a run that has hosts. Otherwise empty.
std::string whereClause(const Run& run, const std::string& host);

} // namespace clgauge::cli
