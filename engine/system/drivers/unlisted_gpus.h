#pragma once

#include "model/finding.h"
#include "model/protocol/messages.h"
#include "system/drivers/system_gpus.h"

#include <vector>

namespace clgauge {

/// The system's GPUs that no OpenCL driver lists, each with the cause. Those of one make and cause share a
/// finding.
std::vector<Finding> unlistedGpuFindings(const SystemGpus& system, const protocol::FindUnlistedGpus& openCl);

} // namespace clgauge
