#pragma once

#include "system/sensors/sensor.h"

#include <string>

namespace clgauge {

/// The clock and the power of the GPU in Apple's own chips, from the reports that IOKit's drivers keep.
std::unique_ptr<Sensor> openIoReportSensor(const std::string& ioKit, const std::string& ioReport);

} // namespace clgauge
