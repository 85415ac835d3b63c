#pragma once

#include "cli/session/arguments.h"

namespace clgauge::cli {

ExitStatus compareCommand(const Arguments& arguments);

} // namespace clgauge::cli
