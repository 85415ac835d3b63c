#pragma once

#include "model/local_size.h"

#include <cstdint>
#include <span>
#include <string_view>

// The registers and spills of one kernel, from where vendors' compilers leave them. Both leave `limits` as
// it is where they find nothing about the kernel of its name.
namespace clgauge {

/// From NVIDIA's build log under -cl-nv-verbose.
void readPtxasLog(std::string_view log, KernelLimits& limits);

/// From the metadata in an AMD program's binary, a code object of version 3 or later.
void readCodeObject(std::span<const std::uint8_t> binary, KernelLimits& limits);

} // namespace clgauge
