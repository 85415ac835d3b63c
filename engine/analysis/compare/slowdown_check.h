#pragma once

#include "analysis/compare/comparison.h"
#include "analysis/compare/measurement.h"

#include <cstddef>
#include <string>
#include <vector>

namespace clgauge {

/// Something that keeps a check from passing, and does not fail it either.
struct OpenQuestion {
    std::string reason;
    std::string advice;
};

/// Whether later runs keep up with the first. Each sentence names its device.
struct SlowdownCheck {
    double limit = 0;       ///< 0.05 for 5%.
    std::size_t judged = 0; ///< Figures that had a ratio.
    std::vector<std::string> failures;
    std::vector<OpenQuestion> doubts;
    std::vector<std::string> cautions; ///< Worth knowing, and of no effect on the outcome.

    GateOutcome outcome() const;
    /// "Failed, with a limit of 5%".
    std::string headline() const;
};

/// Fails where a figure is shown to be slower by more than `limit`, where a figure or a device has been lost,
/// and where a user's kernel has broken. Each device meets itself, and the baseline's run counts as the
/// first. Within a single run, the other devices meet the baseline.
SlowdownCheck checkSlowdown(const Comparison& comparison, double limit);

/// Whether more rounds of the later figure could settle that check, or ought to confirm that it fails.
bool worthMeasuringAgain(const Measurement& baseline, const Measurement& later, double limit);

} // namespace clgauge
