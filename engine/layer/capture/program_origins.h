#pragma once

#include "recording/capture/captured_launch.h"

#include <CL/cl_icd.h>

namespace clgauge::layer::capture {

/// Follows each program back to its sources: through linking, and through a binary that this process took
/// from a program of its own.
void followPrograms(cl_icd_dispatch& table);

/// Fills in the units and the link options. Throws Obstacle where there is no source.
void describeProgram(cl_program program, captured::Launch& launch);

} // namespace clgauge::layer::capture
