#pragma once

#include "analysis/compare/comparison.h"

#include <cstddef>
#include <string>
#include <vector>

namespace clgauge {

/// Whether later runs keep up with the first. Each sentence names its device.
struct SlowdownCheck {
    std::size_t judged = 0;            ///< Figures that had a ratio.
    std::vector<std::string> failures; ///< It passes if there is none.
    std::vector<std::string> cautions; ///< What it could not judge.
};

/// Fails where a figure is slower beyond noise and by more than `tolerance` (0.05 for 5%), where a figure or
/// a device has been lost, where a user's kernel has broken, and where nothing can be judged. Takes a
/// comparison without a chosen baseline, so that each device meets itself. Within a single run, the other
/// devices meet the first.
SlowdownCheck checkSlowdown(const Comparison& comparison, double tolerance);

} // namespace clgauge
