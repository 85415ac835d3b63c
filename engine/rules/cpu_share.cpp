#include "rules/cpu_share.h"

namespace clgauge {

std::optional<double> coresLeftTo(const Run& run, const Device& device) {
    if (!isCpuDevice(device))
        return std::nullopt;
    const Host* host = findHost(run, device.host);
    return host ? host->usableCores : run.environment.usableCores;
}

bool isCpuDevice(const Device& device) {
    constexpr std::uint64_t cpuType = 1U << 1U;
    return (numberOf(device.properties, "CL_DEVICE_TYPE").value_or(0) & cpuType) != 0;
}

} // namespace clgauge
