#pragma once

#include "analysis/plot/chart.h"
#include "model/run.h"

#include <optional>

namespace clgauge {

/// The winner of a user's kernel under its device's roof. Nothing unless its operations are stated.
std::optional<Chart> kernelRoofline(const Run& run, const Device& device);

} // namespace clgauge
