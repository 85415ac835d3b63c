#pragma once

#include "cli/session/arguments.h"

namespace clgauge::cli {

ExitStatus doctorCommand(const Arguments& arguments);

} // namespace clgauge::cli
