#pragma once

#include "worker/measure/sampling/sampling.h"

#include <vector>

namespace clgauge {

/// The results that stand beside a launch's round trip: that of this arm, whose queue was asked to profile,
/// and the phases of its events. `blank` is what the headline started from.
std::vector<Result> profiledRoundTrip(Bench& bench, const Arm& arm, Result blank);

} // namespace clgauge
