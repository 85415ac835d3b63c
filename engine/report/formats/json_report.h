#pragma once

#include "analysis/compare/comparison.h"
#include "model/run.h"

#include <string>

namespace clgauge {

/// The run document, with the method and the command that repeats it.
std::string toExplainedJson(const Run& run);

/// The document "clgauge-comparison", which holds its runs whole.
std::string toJson(const Comparison& comparison, Shown shown);

} // namespace clgauge
