#pragma once

#include "model/run.h"
#include "supervisor/workers/worker_link.h"

namespace clgauge {

struct DriverListing {
    Run run;          ///< Holds this driver alone. Its devices have no ids yet.
    std::string file; ///< That the driver's name led to; empty where unknown.
};

/// When listing that starts now has to be over.
WorkerLink::Clock::time_point listingCutOff(const Launcher& launcher);

/// Lists one driver, in as many workers as it takes to step around its crashes and hangs: none for one that
/// already has a problem. Throws WorkerError.
DriverListing listDriver(const Launcher& launcher, Driver driver, WorkerLink::Clock::time_point cutOff);

} // namespace clgauge
