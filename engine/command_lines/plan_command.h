#pragma once

#include "model/run.h"

#include <string>
#include <vector>

namespace clgauge {

/// The options that name the run's hosts, as words that are yet to be quoted. A launcher is given by its
/// outline, for the user to complete.
std::vector<std::string> hostOptionsFor(const Run& run);

/// The `clgauge run` or `clgauge kernel` command line that asks for this plan, quoted by shellWord().
std::string commandFor(const Run& run, const Plan& plan);

} // namespace clgauge
