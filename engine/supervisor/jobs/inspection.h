#pragma once

#include "supervisor/workers/worker_link.h"

#include <functional>

namespace clgauge {

/// See Supervisor::inspect. The device is one of the run's.
void inspectDevice(const Launcher& launcher, Run& run, Device& device);

/// See Supervisor::probe. Calls `changed` after each claim.
void probeDevice(const Launcher& launcher, Run& run, Device& device, const std::function<void()>& changed);

} // namespace clgauge
