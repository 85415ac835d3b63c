#pragma once

#include "model/run.h"

#include <optional>
#include <string_view>

namespace clgauge {

/// How much a figure reaches of the most that the hardware allows.
struct CeilingShare {
    double share = 0;         ///< A boosted clock can lift it over 1.
    std::string_view ceiling; ///< "peak" or "link".
};

/// Against the device's theoretical peak or, for a transfer, against what its link carries. Nothing where
/// neither is known, or where the figure shows that it does not describe the device.
std::optional<CeilingShare> shareOfCeiling(const Run& run, const Result& result);

} // namespace clgauge
