#pragma once

#include "model/run.h"
#include "supervisor/workers/worker_link.h"

namespace clgauge {

/// Adds findings on the GPUs that the launcher's machine has and no driver lists. The run holds that machine.
void searchForGpus(const Launcher& launcher, Run& run);

} // namespace clgauge
