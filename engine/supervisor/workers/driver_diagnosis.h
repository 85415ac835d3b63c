#pragma once

#include "model/run.h"
#include "supervisor/workers/worker_link.h"

#include <vector>

namespace clgauge {

/// What keeps drivers from working on the launcher's machine (driver_obstacles.h), found by a worker there.
std::vector<Finding> obstaclesOn(const Launcher& launcher);

/// Looks for the reason why a driver of this one machine lists no device, and puts that first. Says what to
/// install only where there is no such reason.
void explainMissingDevices(const Launcher& launcher, Run& run);

} // namespace clgauge
