#pragma once

#include "supervisor/workers/worker_link.h"

namespace clgauge {

/// Adds one machine's drivers, platforms and devices to a run that has none. See Supervisor::discover.
Run discoverDevices(const Launcher& launcher, const Run& empty, const Observer& observer);

} // namespace clgauge
