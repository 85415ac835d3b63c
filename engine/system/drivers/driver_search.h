#pragma once

#include "model/protocol/messages.h"

#include <vector>

namespace clgauge {

/// The drivers that the loader would load, in a stable order. Where none is registered, or the system does
/// not register them as files, there is one entry with no library, which leaves the choice to the loader.
std::vector<Registration> findDrivers();

} // namespace clgauge
