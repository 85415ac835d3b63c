#pragma once

#include "worker/measure/trials/workload.h"

#include <cstdint>

namespace clgauge {

/// Independent kernels of one small work-group each, on separate buffers. The scale is their length.
Variant spinning(std::size_t kernels);

/// What `steps` steps of spin.cl make of x. The step is a permutation, so it loses nothing of earlier ones.
std::uint32_t spun(std::uint32_t x, std::size_t steps);

} // namespace clgauge
