#pragma once

#include "model/run.h"

#include <filesystem>
#include <optional>
#include <string>

namespace clgauge {

/// How many logical cores this process and its children can keep busy, by its affinity and its quota.
double usableCores();

/// The tightest quota, in cores, of a process's cgroups and their ancestors. `membership` is its
/// /proc/PID/cgroup, and `mount` is where the hierarchies are.
std::optional<double> coreQuota(const std::filesystem::path& membership, const std::filesystem::path& mount);

/// This machine, now. The loader is left for the workers to tell.
Environment currentEnvironment();

/// This machine's.
Boot currentBoot();

/// The running program's file. Throws WorkerError.
std::filesystem::path thisProgram();

/// As Environment::started wants it.
std::string currentTime();

} // namespace clgauge
