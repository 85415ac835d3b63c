#pragma once

#include "model/benchmark.h"
#include "model/device.h"
#include "model/result.h"

#include <cstdint>
#include <optional>

namespace clgauge {

/// 90 for compute capability 9.0; zero for other vendors.
std::uint64_t nvidiaCapabilityOf(const Device& device);

/// The figure as a share (1 is all) of the theoretical peak, where the device's own answers give that peak.
std::optional<double> shareOfPeak(const Device& device, Peak kind, const Result& result);

} // namespace clgauge
