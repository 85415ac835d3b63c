#pragma once

#include "model/result.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace clgauge {

/// Gives the percentiles of any number of durations to within 1%, in a few KiB.
class DurationHistogram {
public:
    /// The duration is not negative.
    void add(Nanoseconds duration);

    /// Interpolated, as percentile() in rules/statistics.h. Zero without a duration.
    Nanoseconds percentile(double share) const;
    /// Exact.
    Nanoseconds shortest() const { return shortest_; }
    Nanoseconds longest() const { return longest_; }

private:
    double valueAtRank(std::uint64_t rank) const;

    std::size_t firstBin_ = 0;
    std::vector<std::uint64_t> counts_;
    std::uint64_t count_ = 0;
    Nanoseconds shortest_{};
    Nanoseconds longest_{};
};

} // namespace clgauge
