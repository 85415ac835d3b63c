#pragma once

#include "system/sensors/d3dkmt_sensor.h"

#include <string>

namespace clgauge {

/// The time that other processes get on a GPU, by the counters that Windows' Task Manager shows. `library` is
/// pdh.
std::unique_ptr<Sensor> openGpuEnginesSensor(const std::string& library, AdapterLuid luid);

} // namespace clgauge
