#pragma once

#include "supervisor/jobs/remeasuring.h"
#include "supervisor/kernels/kernel_measurement.h"
#include "supervisor/workers/worker_link.h"

namespace clgauge {

/// Runs the cases on each of these devices, which are those of one machine. See Supervisor::measure.
void measureDevices(const Launcher& launcher, Run& run, const std::vector<std::string>& devices,
                    const std::vector<Case>& cases, KernelMeasurement& kernel, const Observer& observer,
                    const Remeasuring& remeasuring);

} // namespace clgauge
