#pragma once

#include "system/sensors/sensor.h"

#include <filesystem>

namespace clgauge {

/// `device` is its folder in /sys/bus/pci/devices.
std::unique_ptr<Sensor> openAmdgpuSensor(const std::filesystem::path& device);

} // namespace clgauge
