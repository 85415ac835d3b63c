#pragma once

#include "analysis/compare/slowdown_check.h"
#include "cli/session/arguments.h"

#include <optional>

namespace clgauge::cli {

/// That of --fail-if-slower: "5" and "5%" both give 0.05. Throws InputError.
std::optional<double> limitFrom(const Arguments& arguments);

ExitStatus statusOf(GateOutcome outcome);

} // namespace clgauge::cli
