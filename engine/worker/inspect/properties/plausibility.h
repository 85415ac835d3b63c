#pragma once

#include "model/property.h"

namespace clgauge {

/// Gives a warning to each answer of a platform or device that cannot be true, so that nothing is
/// computed from it.
void flagImplausible(Properties& properties);

} // namespace clgauge
