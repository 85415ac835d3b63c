#pragma once

#include "supervisor/worker_link.h"

namespace clgauge {

/// See Supervisor::measure.
void measurePlan(const Launcher& launcher, Run& run, const Plan& plan, const Observer& observer);

} // namespace clgauge
