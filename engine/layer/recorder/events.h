#pragma once

#include "layer/recorder/driver.h"

namespace clgauge::layer {

/// Times the program's waits, and hides the layer's references and profiling from its queries of events.
void hookEvents(cl_icd_dispatch& table);

} // namespace clgauge::layer
