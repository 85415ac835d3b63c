#pragma once

#include "cli/session/arguments.h"

namespace clgauge::cli {

ExitStatus devicesCommand(const Arguments& arguments);

} // namespace clgauge::cli
