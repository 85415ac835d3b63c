#pragma once

#include "model/run.h"
#include "supervisor/worker_link.h"

namespace clgauge {

/// When listing that starts now has to be over.
WorkerLink::Clock::time_point listingCutOff(const Launcher& launcher);

/// Lists one driver, in as many workers as it takes to step around its crashes and hangs. The run that
/// comes back holds this driver alone, and its devices have no ids yet. Throws WorkerError.
Run listDriver(const Launcher& launcher, Driver driver, WorkerLink::Clock::time_point cutOff);

} // namespace clgauge
