#pragma once

#include "model/device.h"
#include "model/kernel_build.h"
#include "model/kernel_setup.h"
#include "rules/local_size_rules.h"

#include <string>
#include <vector>

namespace clgauge {

/// Whether a device will take one launch.
struct LaunchCheck {
    std::string rule;               ///< The rule that it breaks, as a sentence. Empty where it is valid.
    std::string error;              ///< What a driver should answer then: "CL_INVALID_WORK_GROUP_SIZE".
    std::vector<LocalSize> nearest; ///< Up to four sizes that work, the nearest first.
    std::string advice;             ///< Names those, and the global size that would suit the size asked for.
};

/// An empty size is the driver's choice. Throws InputError for a global size that cannot be read.
LaunchCheck checkLaunch(const Device& device, const KernelSetup& setup, const BuiltKernel& kernel,
                        const LocalSize& local, std::size_t combination = 0);

/// One of a kernel's limits, to show.
struct LimitRow {
    std::string title; ///< "Work-group limit".
    std::string value; ///< "256 (the device allows 1024)".
    std::string query; ///< "CL_KERNEL_WORK_GROUP_SIZE".
};

/// The work-group limit, preferred multiple, required size, local and private memory: always these five.
std::vector<LimitRow> limitRows(const Device& device, const KernelLimits& kernel);

} // namespace clgauge
