#pragma once

#include "system/sensors/cpu_times.h"
#include "system/sensors/sensor.h"

namespace clgauge {

/// Others' use of the allowed cores, of which the driver uses at most `computeUnits`.
std::unique_ptr<Sensor> openCpuLoadSensor(const std::filesystem::path& root, const CoreAllowance& cores,
                                          double computeUnits);

/// Their clock, temperature and throttling, on Linux. Only root may read their power.
std::unique_ptr<Sensor> openCpuClockSensor(const std::filesystem::path& root, const CoreAllowance& cores);

} // namespace clgauge
