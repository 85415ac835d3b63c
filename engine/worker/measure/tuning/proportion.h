#pragma once

#include "worker/measure/tuning/calibration.h"

namespace clgauge {

/// Throws Unsupported unless Variant::halved takes about half the time. A right output does not prove that
/// the work was done: a compiler may have found a shorter way to it.
void expectTimeToFollowWork(Bench& bench, const Calibrated& calibrated, const Queues& queues);

} // namespace clgauge
