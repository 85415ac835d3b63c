#pragma once

#include "cli/session/arguments.h"

namespace clgauge::cli {

ExitStatus listCommand(const Arguments& arguments);

} // namespace clgauge::cli
