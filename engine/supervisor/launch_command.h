#pragma once

#include "supervisor/supervisor.h"
#include "supervisor/worker_process.h"

namespace clgauge {

/// The command that starts a worker on a machine that has been checked.
ProcessCommand launchCommand(const Machine& machine, const SupervisorOptions& options);

} // namespace clgauge
