#pragma once

#include "cli/session/arguments.h"

namespace clgauge::cli {

/// Gives the program's own status, which may be any. Ends this process by the signal that ended the program.
ExitStatus recordCommand(const Arguments& arguments);

} // namespace clgauge::cli
