#pragma once

#include "worker/measure/trials/trial.h"

#include <vector>

namespace clgauge {

/// The same work for the command-buffer mode: each row of launches is recorded, and becomes one command that
/// replays it. A transfer or a wait ends a row, since no command buffer can hold either. Throws Unsupported
/// if there is no launch, and cl::Error.
std::vector<Command> withLaunchesRecorded(const std::vector<Command>& commands, const Setup& setup);

} // namespace clgauge
