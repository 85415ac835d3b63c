#pragma once

#include "model/run.h"

#include <cstddef>
#include <vector>

namespace clgauge {

/// The indices of the platforms that merely have no device, unlike those whose driver failed to list them.
std::vector<std::size_t> emptyPlatforms(const Run& run);

} // namespace clgauge
