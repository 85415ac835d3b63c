#pragma once

#include "layer/recorder/driver.h"

namespace clgauge::layer {

/// Opens this process's log, and makes `table` record each call on its way to the function that was there.
void interposeRecorder(cl_icd_dispatch& table);

} // namespace clgauge::layer
