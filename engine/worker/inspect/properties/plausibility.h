#pragma once

#include "model/property.h"

#include <string_view>

namespace clgauge {

/// Gives a warning to each answer of a platform or device that cannot be true, so that nothing is
/// computed from it.
void flagImplausible(Properties& properties);

/// Does the same for an answer that could be true, but that this platform gives whatever the hardware.
void flagPlaceholders(Properties& device, std::string_view platformName);

} // namespace clgauge
