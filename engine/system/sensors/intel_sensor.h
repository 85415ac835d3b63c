#pragma once

#include "system/sensors/sensor.h"

#include <filesystem>

namespace clgauge {

/// A GPU under Linux's i915 or xe driver. `device` is its folder in /sys/bus/pci/devices.
std::unique_ptr<Sensor> openIntelSensor(const std::filesystem::path& device);

} // namespace clgauge
