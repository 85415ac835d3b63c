#pragma once

#include "script.h"

#include <CL/cl_icd.h>

namespace fake {

/// Entries that the platform lacks are null, so a call through the loader crashes as on a real driver.
cl_icd_dispatch dispatchTable(const PlatformSpec& platform);

} // namespace fake
