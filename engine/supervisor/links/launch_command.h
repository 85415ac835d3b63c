#pragma once

#include "supervisor/hosts/supervisor_options.h"
#include "system/processes/worker_process.h"

namespace clgauge {

/// The command that starts a worker on a machine that has been checked.
ProcessCommand launchCommand(const Machine& machine, const SupervisorOptions& options);

} // namespace clgauge
