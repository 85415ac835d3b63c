#pragma once

#include "cli/session/arguments.h"

namespace clgauge::cli {

ExitStatus kernelCommand(const Arguments& arguments);

} // namespace clgauge::cli
