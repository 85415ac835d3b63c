#pragma once

#include "model/result.h"
#include "rules/statistics.h"

#include <cstddef>
#include <optional>

namespace clgauge {

/// How a sustained result's rate went from its start to its end.
struct SustainedCourse {
    static constexpr double noticeable = 0.03;

    Estimate early;
    Estimate late;
    std::size_t stretch = 0;         ///< How many samples make the start, and each stretch.
    double slowest = 0;              ///< Of those stretches.
    std::optional<Nanoseconds> drop; ///< When the rate fell for good, if it did.

    double change() const { return late.median / early.median - 1; }
};

/// Nothing with too few samples.
std::optional<SustainedCourse> sustainedCourseOf(const Result& result);

} // namespace clgauge
