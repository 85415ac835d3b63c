#pragma once

#include "model/property.h"

#include <cstdint>
#include <string>

namespace clgauge {

/// Why launches cannot be recorded for a queue with these CL_QUEUE_PROPERTIES, in a sentence. Empty if they
/// can.
std::string obstacleToCommandBuffers(const Properties& device, std::uint64_t queueProperties);

} // namespace clgauge
