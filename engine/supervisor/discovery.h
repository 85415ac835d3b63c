#pragma once

#include "supervisor/worker_link.h"

namespace clgauge {

/// See Supervisor::discover.
Run discoverDevices(const Launcher& launcher, const Observer& observer);

} // namespace clgauge
