#pragma once

#include "model/device.h"
#include "system/drivers/system_gpus.h"

#include <vector>

namespace clgauge {

/// The drivers that Windows' loader would load: those of the Khronos registry key and those that display
/// adapters name, each once and marked as direct. Empty on other systems.
std::vector<Driver> findWindowsDrivers();

/// Every PCI device that is present, with a driver or without. Empty on other systems.
std::vector<WindowsDevice> findWindowsDevices();

} // namespace clgauge
