#pragma once

#include <CL/cl_icd.h>

namespace clgauge::layer {

/// Where a capture is asked for, puts its own functions into the table. They call those that were there.
void interposeCapture(cl_icd_dispatch& table);

} // namespace clgauge::layer
