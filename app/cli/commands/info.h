#pragma once

#include "cli/session/arguments.h"

namespace clgauge::cli {

ExitStatus infoCommand(const Arguments& arguments);

} // namespace clgauge::cli
