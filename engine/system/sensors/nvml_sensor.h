#pragma once

#include "system/sensors/sensor.h"

#include <string>

namespace clgauge {

/// An NVIDIA card, by its PCI address ("0000:c1:00.0").
std::unique_ptr<Sensor> openNvmlSensor(const std::string& library, const std::string& address);

} // namespace clgauge
