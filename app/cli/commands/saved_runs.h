#pragma once

#include "cli/session/arguments.h"

namespace clgauge::cli {

ExitStatus compareCommand(const Arguments& arguments);
/// Of several runs, it is their comparison.
ExitStatus reportCommand(const Arguments& arguments);

} // namespace clgauge::cli
