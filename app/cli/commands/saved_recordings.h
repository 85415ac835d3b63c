#pragma once

#include "cli/session/arguments.h"

namespace clgauge::cli {

/// `compare` and `report`. They hand files that are no recordings on to saved_runs.h.
ExitStatus compareFiles(const Arguments& arguments);
ExitStatus reportFiles(const Arguments& arguments);

} // namespace clgauge::cli
