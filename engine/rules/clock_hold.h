#pragma once

#include "model/run.h"

#include <optional>

// What a result's conditions say of its clock.
namespace clgauge {

enum class PowerRating {
    Unknown,
    Rated, ///< The limit is the one that the device was shipped with, or higher.
    Lowered
};

PowerRating powerRatingOf(const Conditions& conditions);

/// The device's own word, or else the power limit where it drew all of that.
std::optional<Throttle> holdOn(const Conditions& conditions);

/// Those of the last quarter of a sustained result. Of any other, its own.
Conditions closingConditions(const Result& result);

/// A GPU's share of the peak that it has at the measured clock. Nothing for memory, and where the figure is
/// beyond that peak: a sensor that lags behind the load tells too low a clock.
std::optional<double> shareAtMeasuredClock(const Run& run, const Result& result);

} // namespace clgauge
