#pragma once

#include "kernel/outputs/answers.h"
#include "model/run.h"

#include <string>

namespace clgauge {

/// Compares the answers of a user's kernel across local sizes, macros and devices, after
/// recognising partial sums and a kernel for one local size. Marks the results that
/// stand out or stand alone, adds a finding for each kind of difference, and moves each headline to the
/// result that isPreferred().
void flagOutputs(Run& run, const std::string& benchmark, const Answers& answers);

/// `difference` is how a launch at the result's local size differed from another.
Finding unrepeatableFinding(const std::string& kernel, const Result& result, const std::string& difference);

} // namespace clgauge
