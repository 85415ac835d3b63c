#pragma once

#include "layer/recorder/driver.h"

namespace clgauge::layer {

/// Logs kernels and their launches, and gives them the local sizes that were asked for.
void hookLaunches(cl_icd_dispatch& table);

/// Tells this process's log which local sizes were asked for.
void logAskedSizes();

} // namespace clgauge::layer
