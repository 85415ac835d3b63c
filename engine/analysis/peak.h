#pragma once

#include "model/device.h"
#include "model/result.h"

#include <optional>

namespace clgauge {

/// The figure as a share (1 is all) of the theoretical peak, where the device's own answers give that peak.
std::optional<double> shareOfPeak(const Device& device, const Result& result);

} // namespace clgauge
