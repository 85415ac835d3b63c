#pragma once

#include "layer/recorder/driver.h"

namespace clgauge::layer {

/// The commands that read, write, copy, fill, map or migrate buffers, images and SVM.
void hookTransfers(cl_icd_dispatch& table);

} // namespace clgauge::layer
