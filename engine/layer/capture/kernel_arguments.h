#pragma once

#include "recording/capture/captured_launch.h"

#include <CL/cl_icd.h>

#include <string>
#include <vector>

namespace clgauge::layer::capture {

/// Keeps the arguments of every kernel of this name, and learns which values are memory objects or samplers.
void followArguments(cl_icd_dispatch& table, const std::string& wanted);

/// Empty for one that was not seen to be made.
std::string nameOfKernel(cl_kernel kernel);

/// Where a captured::Memory is read from: one of the two.
struct MemorySource {
    cl_mem object = nullptr;
    const void* pointer = nullptr;
};

/// Fills in the arguments and the memories, and gives the source of each of those. Throws Obstacle.
std::vector<MemorySource> describeArguments(cl_kernel kernel, captured::Launch& launch);

/// Whether any aligned word of these bytes points into shared virtual memory.
bool holdsSvmPointer(const std::vector<std::uint8_t>& bytes);

} // namespace clgauge::layer::capture
