#pragma once

#include "rules/result_selection.h"

#include <cstdint>
#include <vector>

namespace clgauge {

/// A plateau of latency against working set. What else uses a cache makes it look smaller.
struct CacheLevel {
    std::uint64_t bytes = 0;     ///< The largest working set that still has this latency.
    std::uint64_t nextBytes = 0; ///< The next one that was measured.
    double latency = 0;          ///< In the curve's unit.
};

/// The plateaus that end in a rise, the fastest first. The one at the end of the curve is not among
/// them: nothing shows that it is a cache.
std::vector<CacheLevel> cacheLevels(const Curve& latency);

/// From the device's memory.latency; none without that curve.
std::vector<CacheLevel> cacheLevels(const Run& run, const Device& device);

} // namespace clgauge
