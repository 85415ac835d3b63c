#pragma once

#include "model/device.h"

namespace clgauge {

/// Works out again what clgauge up to 0.2.1 made wrongly of a device's answers, which stay as they are: its
/// name, and the reading of Intel's IP version. Changes nothing in a device that was listed since.
void rereadAnswers(Device& device);

} // namespace clgauge
