#pragma once

#include "analysis/compare/comparison.h"
#include "analysis/compare/measurement.h"

#include <string>

namespace clgauge {

// Whether a user's kernel still computes what it did in another run.

/// How the later launch's output differs from the baseline's, as a clause: "it gives another output in y".
/// Empty where they agree, and where the runs cannot tell.
std::string outputChange(const Measurement& baseline, const Measurement& later);

/// Why the later result is broken where the baseline's was not, as a clause; else empty. Either may lack a
/// figure.
std::string breakage(const Measurement& baseline, const Measurement& later);

/// The result of the baseline's device, benchmark and queue mode at the other's local size and macros, or
/// null.
const Result* likeLaunch(const Measurement& baseline, const Result& other);

/// Sets the judgement, the ratio, the flags and their texts.
void judge(FigureCell& cell, const Measurement& baseline, const Measurement& other, bool lowerIsBetter);

std::optional<Ratio> overallRatio(const Comparison& comparison, std::size_t column);

} // namespace clgauge
