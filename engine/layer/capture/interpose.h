#pragma once

#include <CL/cl_icd.h>

#include <cstdint>

namespace clgauge::layer {

/// Where a capture is asked for, puts its own functions into the table. They call those that were there.
/// `saved` is told the hostClock() at which the saving of a launch began, once it is over.
void interposeCapture(cl_icd_dispatch& table, void (*saved)(std::int64_t began));

} // namespace clgauge::layer
