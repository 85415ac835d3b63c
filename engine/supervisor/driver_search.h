#pragma once

#include "model/device.h"

#include <vector>

namespace clgauge {

struct Registration {
    Driver driver;    ///< With a problem where the entry is of no use.
    std::string flaw; ///< What clgauge read past in the entry, though a loader would not.
};

/// The drivers that the loader would load, in a stable order. Where none is registered, or the system does
/// not register them as files, there is one entry with no library, which leaves the choice to the loader.
std::vector<Registration> findDrivers();

} // namespace clgauge
