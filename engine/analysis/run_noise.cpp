#include "analysis/run_noise.h"

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

bool isTransfer(const Result& result) {
    return result.benchmark.starts_with("transfer.");
}

} // namespace

double spreadBetweenRuns(const Device& device, const Result& result) {
    constexpr std::uint64_t cpuType = 1U << 1U;
    if ((numberOf(device.properties, "CL_DEVICE_TYPE").value_or(0) & cpuType) != 0) {
        // Other work takes cores one at a time, which averages out over many.
        const auto cores = static_cast<double>(numberOf(device.properties, "CL_DEVICE_MAX_COMPUTE_UNITS").value_or(1));
        const double spread = 0.75 / std::sqrt(std::clamp(cores, 1.0, 32.0));
        return isTransfer(result) ? spread / 2 : spread;
    }
    if (isTransfer(result))
        return 0.02;
    return dependsOnHost(result) ? 0.05 : 0.018;
}

bool dependsOnHost(const Result& result) {
    return isTransfer(result) || result.timer == Timer::Host || result.benchmark.starts_with("launch.") ||
 result.benchmark == "queue.pipeline";
}

} // namespace clgauge
