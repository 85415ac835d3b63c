#pragma once

#include "layer/recorder/driver.h"

#include <cstdint>

namespace clgauge::layer {

/// Tells equal cards apart, in every process alike, where they have no UUID.
std::size_t placeOnPlatform(cl_device_id device);

/// Its number in the log, which describes it at its first use.
std::uint32_t deviceNumber(cl_device_id device);

} // namespace clgauge::layer
