#pragma once

#include "layer/recorder/driver.h"

namespace clgauge::layer {

/// Times builds, and knows each by a digest. No code and no option reaches the log.
void hookBuilds(cl_icd_dispatch& table);

} // namespace clgauge::layer
