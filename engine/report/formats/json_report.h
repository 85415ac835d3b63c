#pragma once

#include "analysis/compare/comparison.h"
#include "analysis/compare/slowdown_check.h"
#include "model/run.h"

#include <string>

namespace clgauge {

/// The run document, with the method and the command that repeats it.
std::string toExplainedJson(const Run& run);

/// The same, with the outcome of holding it to a limit.
std::string toJudgedJson(const Run& run, const SlowdownCheck& check);

/// Judged if the comparison with its baseline has a limit, and otherwise explained.
std::string toJsonAgainst(const Run& run, const Comparison& against);

/// The document "clgauge-comparison", which holds its runs whole.
std::string toJson(const Comparison& comparison, Shown shown);

} // namespace clgauge
