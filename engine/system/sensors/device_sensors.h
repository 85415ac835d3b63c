#pragma once

#include "model/device.h"
#include "system/sensors/cpu_times.h"
#include "system/sensors/sensor_log.h"

#include <filesystem>

namespace clgauge {

/// The sources that may tell of a GPU or an accelerator of this machine. `root` holds Linux's proc and sys.
std::vector<SensorOpener> gpuSensors(const Device& device, const std::filesystem::path& root);

/// Those of this machine's processor.
std::vector<SensorOpener> cpuSensors(const Device& device, const std::filesystem::path& root,
                                     const CoreAllowance& cores);

} // namespace clgauge
