#pragma once

#include "cli/session/arguments.h"

namespace clgauge::cli {

ExitStatus reportCommand(const Arguments& arguments);

} // namespace clgauge::cli
