#pragma once

#include "cli/session/arguments.h"

namespace clgauge::cli {

ExitStatus historyCommand(const Arguments& arguments);

} // namespace clgauge::cli
