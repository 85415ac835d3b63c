#pragma once

#include "worker/user/user_workload.h"

#include <string>
#include <vector>

namespace clgauge {

/// What one argument should hold after a launch.
struct ReferenceOutput {
    const BoundArgument* argument = nullptr;
    std::string origin; ///< "its expected file", or "that of the reference kernel naive".
    std::vector<std::uint8_t> before;
    std::vector<std::uint8_t> after;
};

/// From the expected files, and for other outputs from one launch of the reference kernel on the prepared
/// kernel's arguments. Throws InputError where that kernel does not suit them, or fails.
std::vector<ReferenceOutput> referenceOutputsOf(Bench& bench, const protocol::KernelTask& task,
                                                const PreparedKernel& prepared);

} // namespace clgauge
