#pragma once

#include <CL/cl_icd.h>

#include <cstddef>

namespace clgauge::layer {

/// The table that the program's calls go to, on top of the first `entries` functions of `beneath`. It is made
/// once, so a second loader in the process shares the first's. Null where this process is not being recorded.
const cl_icd_dispatch* dispatchOver(const cl_icd_dispatch& beneath, std::size_t entries) noexcept;

} // namespace clgauge::layer
