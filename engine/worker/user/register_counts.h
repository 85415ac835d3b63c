#pragma once

#include "worker/measure/bench/bench.h"

namespace clgauge {

/// Adds what the driver tells of a built kernel's registers and spills. NVIDIA's tells them only in a build
/// with -cl-nv-verbose that its cache does not hold.
void addRegisterCounts(const Bench& bench, const cl::Program& program, const cl::Kernel& kernel,
                       KernelLimits& limits);

} // namespace clgauge
