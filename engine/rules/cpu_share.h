#pragma once

#include "model/run.h"

#include <optional>
#include <string>

namespace clgauge {

/// For a CPU device whose worker had fewer logical cores than its machine: how many. A driver counts the
/// machine's as compute units all the same.
std::optional<double> coresLeftTo(const Run& run, const Device& device);

bool isCpuDevice(const Device& device);

} // namespace clgauge
