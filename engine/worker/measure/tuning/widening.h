#pragma once

#include "worker/measure/tuning/calibration.h"

namespace clgauge {

/// The work-items of each compute unit at which a device is full several times over.
inline constexpr std::size_t mostItemsInUnit = 8192;

/// Doubles a GPU's launch for as long as the rate rises, since neither the count of its compute units nor a
/// batch that is already long proves that it is full. Later launches start from what this learns.
void widen(Bench& bench, Calibrated& calibrated, const Queues& queues);

} // namespace clgauge
