#pragma once

#include "analysis/compare/comparison.h"
#include "model/run.h"

#include <string>
#include <string_view>
#include <vector>

// How a run's figures came about, in the same words for every format.
namespace clgauge {

/// What the outputs of a user's kernel were held against.
std::string howOutputsWereChecked(const KernelSetup& setup);

/// A few sentences each.
std::vector<std::string> methodOf(const Run& run);
std::vector<std::string> methodOf(const Comparison& comparison);

/// In one sentence. Empty for a result without a figure.
std::string methodOf(const Run& run, const Result& result);

/// The command line that makes such a run again, also where devices were only listed.
std::string repeatCommand(const Run& run);

} // namespace clgauge
