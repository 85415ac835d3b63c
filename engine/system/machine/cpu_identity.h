#pragma once

#include "model/device.h"

namespace clgauge {

struct CpuIdentity {
    CoreGroup design;    ///< Without counts or a clock. Its vendor is empty where there is no CPUID.
    bool hybrid = false; ///< It has cores of two designs.
};

/// What CPUID tells, on x86.
CpuIdentity cpuIdentity();

} // namespace clgauge
