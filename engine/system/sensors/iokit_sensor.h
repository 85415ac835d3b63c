#pragma once

#include "system/sensors/sensor.h"

#include <string>

namespace clgauge {

/// The statistics of a Mac's GPU. Null where it has several, since nothing ties them to OpenCL's devices.
std::unique_ptr<Sensor> openIoKitSensor(const std::string& library);

} // namespace clgauge
