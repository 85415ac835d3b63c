#pragma once

#include "cli/session/arguments.h"

namespace clgauge::cli {

ExitStatus explainCommand(const Arguments& arguments);

} // namespace clgauge::cli
