#pragma once

#include "model/run.h"
#include "rules/chip.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace clgauge {

/// 90 for compute capability 9.0; zero for other vendors.
std::uint64_t nvidiaCapabilityOf(const Device& device);

/// Operations of one unit in one clock. Zero where that is not known.
double rateOf(const UnitGroup& group, Peak kind);

/// The theoretical peak, in peakUnit().
std::optional<double> peakOf(const Chip& chip, Peak kind);
std::string_view peakUnit(Peak kind);

/// By the id of each of the run's benchmarks that has one, in its unit.
std::map<std::string, double> peaksByBenchmark(const Run& run, const Device& device);

/// How a figure stands to its peak.
enum class PeakStanding {
    Within,
    Boosted, ///< Above it, by as much as a chip can run faster than the clock that it reports.
    Beyond   ///< Above it for another reason, so that the peak does not describe this device.
};

struct PeakShare {
    double share = 0; ///< 1 is all.
    PeakStanding standing = PeakStanding::Within;
    double megahertz = 0; ///< The clock that the peak assumes.
};

/// Nothing without a peak, or where the figure is not of the units or the memory that the peak is of.
std::optional<PeakShare> shareOfPeak(const Run& run, const Result& result);

} // namespace clgauge
