#pragma once

#include "worker/measure/tuning/calibration.h"

#include <exception>
#include <functional>

namespace clgauge {

/// Called inside a catch block for a variant that failed while another worked.
using VariantFailed = std::function<void(const Variant&)>;

/// Work for each nanosecond, by the best of a few trials.
double speedOf(Bench& bench, const Calibrated& calibrated, const Queues& queues);

/// Calibrates each variant, tries it briefly and returns the fastest. If none works, throws what the first
/// one threw.
Calibrated fastestVariant(Bench& bench, const Point& point, const CalibrationRequest& request,
                          const VariantFailed& failed);

/// Tries the likely local sizes in turn, dropping those that fall behind, and returns the fastest.
LocalSize fastestLocalSize(Bench& bench, const Calibrated& calibrated, const Queues& queues);

} // namespace clgauge
