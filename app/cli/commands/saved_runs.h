#pragma once

#include "analysis/compare/comparison.h"
#include "cli/session/arguments.h"

namespace clgauge::cli {

ExitStatus compareCommand(const Arguments& arguments);
/// Of several runs, it is their comparison. Both open a saved comparison too.
ExitStatus reportCommand(const Arguments& arguments);

/// The run that the word stands for (see openRun()), labelled for a comparison. Throws InputError.
Source openSource(const std::string& word);

} // namespace clgauge::cli
