#pragma once

#include "model/local_size.h"
#include "model/property.h"

#include <cstdint>
#include <string>
#include <vector>

namespace clgauge {

/// Everything that decides which local sizes one launch may have. Zero or empty stands for a limit that
/// the driver did not give.
struct LaunchLimits {
    std::size_t deviceGroupSize = 0;
    std::vector<std::uint64_t> deviceExtents;
    std::uint64_t deviceLocalBytes = 0;
    KernelLimits kernel;
    std::size_t dimensions = 1;
    std::size_t groupMultiple = 1; ///< For kernels whose instructions need whole warps.
    /// Set where the global size cannot be padded, so that the local size must divide it.
    std::vector<std::size_t> exactGlobal;
};

LaunchLimits limitsOf(const Properties& device);

/// The rule that the size breaks, as a sentence; empty if it breaks none. The kernel's own limit is not
/// among these rules, since some drivers run sizes beyond it.
std::string brokenRule(const LocalSize& size, const LaunchLimits& limits);

bool beyondKernelLimit(const LocalSize& size, const LaunchLimits& limits);

/// What to tell someone whose size the driver refused for being beyond the kernel's limit.
std::string kernelLimitMessage(const LocalSize& size, const LaunchLimits& limits);

/// With trailing extents of 1 added or dropped to suit the launch: 64 is 64x1 for a 2-D kernel.
LocalSize fitted(LocalSize size, std::size_t dimensions);

/// The few sizes worth trying for the best, the likeliest first. All break no rule and lie within the
/// kernel's limit. `costly` is for CPU drivers, which compile the kernel anew for each size.
std::vector<LocalSize> tuningSizes(const LaunchLimits& limits, bool costly);

/// The sizes of a sweep, smallest first: powers of two, multiples of the preferred size, awkward sizes
/// that show the cliffs, and the first that lie beyond the device's limits.
std::vector<LocalSize> sweepSizes(const LaunchLimits& limits);

} // namespace clgauge
