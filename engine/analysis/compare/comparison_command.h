#pragma once

#include "analysis/compare/comparison.h"

namespace clgauge {

/// The `clgauge compare` command line that gives this comparison.
std::string commandFor(const Comparison& comparison);

} // namespace clgauge
