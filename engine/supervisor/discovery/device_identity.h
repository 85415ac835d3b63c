#pragma once

#include "model/run.h"

namespace clgauge {

/// Gives each device its id, and marks those that are the same hardware as an earlier one. The run holds
/// one machine.
void identifyDevices(Run& run);

} // namespace clgauge
