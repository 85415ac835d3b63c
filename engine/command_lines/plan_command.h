#pragma once

#include "model/run.h"

#include <string>

namespace clgauge {

/// The `clgauge run` or `clgauge kernel` command line that asks for this plan, quoted by shellWord().
std::string commandFor(const Run& run, const Plan& plan);

} // namespace clgauge
