#pragma once

#include "system/sensors/sensor.h"

#include <filesystem>
#include <string>

namespace clgauge {

/// The time that other processes get on a GPU, by the fdinfo files under `proc`. Linux shows only those of
/// the same user and container, and nothing of what ROCm runs.
std::unique_ptr<Sensor> openDrmClientsSensor(const std::filesystem::path& proc, const std::string& address);

} // namespace clgauge
