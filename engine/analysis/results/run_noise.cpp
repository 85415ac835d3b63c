#include "analysis/results/run_noise.h"

#include "rules/cpu_share.h"

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

/// The mean reach of the intervals of a device's figures, if it has enough of them to show the machine's
/// state.
std::optional<double> unrestOf(const Run& run, const Device& device) {
    double count = 0;
    double reaches = 0;
    for (const Result& result : run.results) {
        if (result.headline && result.interval && result.interval->low > 0 && result.device == device.id) {
            count += 1;
            reaches += std::log(result.interval->high / result.interval->low) / 2;
        }
    }
    return count >= 5 ? std::optional(reaches / count) : std::nullopt;
}

double spreadOfCpu(const Run& run, const Device& device) {
    // Other work takes cores one at a time, which averages out over many.
    const auto units =
        static_cast<double>(numberOf(device.properties, "CL_DEVICE_MAX_COMPUTE_UNITS").value_or(1));
    const double cores = std::min(units, coresLeftTo(run, device).value_or(units));
    const double busy = 0.85 / std::sqrt(std::clamp(cores, 1.0, 32.0));
    // One steady figure proves little, but a whole run of them does show a quiet machine.
    const std::optional<double> unrest = unrestOf(run, device);
    return unrest ? std::min(busy, std::max(0.2, 12 * *unrest)) : busy;
}

} // namespace

double spreadBetweenRuns(const Run& run, const Device& device, const Result& result) {
    const bool cpu = isCpuDevice(device);
    if (traitsOf(run, result.benchmark).limitedBy == Bottleneck::Link)
        return cpu ? spreadOfCpu(run, device) / 2 : 0.045;
    if (dependsOnHost(run, result))
        return cpu ? 1.2 * spreadOfCpu(run, device) : 0.075;
    return cpu ? spreadOfCpu(run, device) : 0.018;
}

bool dependsOnHost(const Run& run, const Result& result) {
    const Bottleneck limit = traitsOf(run, result.benchmark).limitedBy;
    return result.timer == Timer::Host || (limit != Bottleneck::Device && limit != Bottleneck::Scheduler);
}

} // namespace clgauge
