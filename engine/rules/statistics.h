#pragma once

#include "model/result.h"

#include <optional>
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

/// The median of each round's samples, in the order of the rounds.
std::vector<double> roundMedians(std::span<const Sample> samples);

/// How far a figure may lie from what its set-up usually gives.
struct Scatter {
    double error = 0;   ///< The standard error of the figure's logarithm.
    double freedom = 1; ///< The degrees of freedom behind that.

    /// By Student's t.
    Interval around(double value, double confidence = 0.95) const;
};

/// Of the product or quotient of two independent figures, after Welch.
Scatter operator+(const Scatter& one, const Scatter& other);

/// Fewer say too little of their spread.
inline constexpr std::size_t fewestRoundsForScatter = 3;

std::optional<Scatter> scatterBetweenRounds(std::span<const Sample> samples);

} // namespace clgauge
