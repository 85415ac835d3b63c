#pragma once

#include "cli/session/arguments.h"

namespace clgauge::cli {

ExitStatus runCommand(const Arguments& arguments);

} // namespace clgauge::cli
