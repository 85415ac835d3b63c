#pragma once

#include "cli/session/arguments.h"
#include "model/kernel_setup.h"

// The options of `kernel` for a search and for --against. Both functions throw InputError.
namespace clgauge::cli {

void applySearchOptions(KernelSetup& setup, const Arguments& arguments);

/// That of --fail-if-slower, which needs --against.
std::optional<double> versionLimitFrom(const Arguments& arguments);

} // namespace clgauge::cli
