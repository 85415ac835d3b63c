#pragma once

#include "model/result.h"

#include <span>
#include <vector>

namespace clgauge {

struct Estimate {
    double median = 0;
    Interval interval; ///< Holds the true median with 95% confidence, or spans all of fewer than six values.

    /// Half the interval's width as a share of the median.
    double spread() const;
};

/// The value below which `share` (0 to 1) of the values lie, interpolated. Needs at least one value.
double percentile(std::span<const double> values, double share);
double median(std::span<const double> values);

/// From order statistics, so it assumes nothing about the distribution. Needs at least one value.
Estimate estimate(std::span<const double> values);

/// Whether the last third of the values lies wholly apart from the first third, and by over 3%.
bool drifts(std::span<const double> values);

std::vector<double> valuesOf(std::span<const Sample> samples);

} // namespace clgauge
