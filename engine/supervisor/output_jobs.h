#pragma once

#include "kernel/outputs/output_arrays.h"
#include "supervisor/supervisor.h"

// Single launches of a user's kernel, on any machine. They take the plan that planKernel() made, block, end
// on Supervisor::stop(), and throw WorkerError, or InputError for a file that cannot be read.
namespace clgauge {

/// Launches the plan's reference kernel, if it has one. Throws InputError where no device can use it.
void checkReference(Supervisor& supervisor, Run& run, const Plan& plan);

/// Launches the kernel once more as it ran for this result, which may be a wrong one.
LaunchOutputs readOutputs(Supervisor& supervisor, Run& run, const Plan& plan, const Result& result);

/// Fills in the registers and spills of the winners on NVIDIA's devices, which takes a build for each.
void addNvidiaRegisters(Supervisor& supervisor, Run& run, const Plan& plan);

} // namespace clgauge
