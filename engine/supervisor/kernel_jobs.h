#pragma once

#include "kernel/building/simulation.h"
#include "supervisor/supervisor.h"

#include <filesystem>
#include <optional>

// The jobs that come before measuring a user's kernel. They block, end on Supervisor::stop(), and throw
// WorkerError, or InputError for a mistake in the set-up or a file that cannot be read.
namespace clgauge {

class KernelSender;
struct Outcome;

/// A sentence, with `subject` for what crashed or hung. Empty for a job that was done.
std::string problemOfKernelJob(const Outcome& outcome, std::string_view subject);

/// Oclgrind's driver library on this machine, found from the `oclgrind` on the PATH.
std::optional<std::filesystem::path> findOclgrind();

/// Builds the first combination of macros, unless only a later one builds: the extremes of a search are often
/// past some limit.
KernelBuild buildKernel(DeviceWorker& worker, const KernelSender& sender);

/// Builds the source on each of these devices, and runs none of it. Needs no kernel name or global size.
std::vector<KernelBuild> buildKernel(Supervisor& supervisor, Run& run,
                                     const std::vector<std::string>& devices, const KernelSetup& setup);

/// The same for each of several set-ups, in one worker for each device.
std::vector<std::vector<KernelBuild>> buildKernels(Supervisor& supervisor, Run& run,
                                                   const std::vector<std::string>& devices,
                                                   const std::vector<KernelSetup>& setups);

/// Launches the kernel once under this machine's Oclgrind: with the first value of each macro, and at the
/// set-up's first fixed local size or else a likely one.
Simulation simulateKernel(Supervisor& supervisor, const KernelSetup& setup);

} // namespace clgauge
