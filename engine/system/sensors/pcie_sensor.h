#pragma once

#include "system/sensors/sensor.h"

#include <filesystem>

namespace clgauge {

/// The links between a card and the host, on Linux. `device` is its folder in /sys/bus/pci/devices.
std::unique_ptr<Sensor> openPcieSensor(const std::filesystem::path& device);

/// In proportion to its bandwidth.
double capacityOf(const PcieLink& link);

} // namespace clgauge
