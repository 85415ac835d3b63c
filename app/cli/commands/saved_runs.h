#pragma once

#include "analysis/compare/comparison.h"
#include "cli/session/arguments.h"

namespace clgauge::cli {

ExitStatus compareCommand(const Arguments& arguments);
/// Of several runs, it is their comparison.
ExitStatus reportCommand(const Arguments& arguments);

/// The runs that the words stand for (see openRun()), labelled for a comparison. Throws InputError.
std::vector<Source> openSources(const std::vector<std::string>& words);

} // namespace clgauge::cli
