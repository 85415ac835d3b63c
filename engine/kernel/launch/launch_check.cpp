#include "kernel/launch/launch_check.h"

#include "kernel/launch/launch_rules.h"
#include "text/figures.h"

#include <fmt/core.h>

namespace clgauge {

LaunchCheck checkLaunch(const Device& device, const KernelSetup& setup, const BuiltKernel& kernel,
                        const LocalSize& local, std::size_t combination) {
    const LaunchRules rules(device.properties, setup, kernel, combination);
    return rules.check(fitted(local, rules.global().size()));
}

std::vector<LimitRow> limitRows(const Device& device, const KernelLimits& kernel) {
    const LaunchLimits limits = limitsOf(device.properties);
    const auto count = [](std::size_t number) { return number > 0 ? std::to_string(number) : "not given"; };
    std::string groupLimit = count(kernel.maxGroupSize);
    if (limits.deviceGroupSize > 0 && limits.deviceGroupSize != kernel.maxGroupSize)
        groupLimit += fmt::format(" (the device allows {})", limits.deviceGroupSize);
    std::string localMemory = formatBytes(kernel.localBytes);
    if (limits.deviceLocalBytes > 0)
        localMemory += " of " + formatBytes(limits.deviceLocalBytes);
    return {{"Work-group limit", groupLimit, "CL_KERNEL_WORK_GROUP_SIZE"},
            {"Preferred multiple", count(kernel.preferredMultiple),
             "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE"},
            {"Required size", kernel.requiredSize.empty() ? "none" : toString(kernel.requiredSize),
             "CL_KERNEL_COMPILE_WORK_GROUP_SIZE"},
            {"Local memory", localMemory, "CL_KERNEL_LOCAL_MEM_SIZE"},
            {"Private memory", formatBytes(kernel.privateBytes), "CL_KERNEL_PRIVATE_MEM_SIZE"}};
}

} // namespace clgauge
