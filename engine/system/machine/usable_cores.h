#pragma once

#include <filesystem>
#include <optional>

namespace clgauge {

/// How many logical cores this process and its children can keep busy, by its affinity and its quota.
double usableCores();

/// The tightest quota, in cores, of a process's cgroups and their ancestors. `membership` is its
/// /proc/PID/cgroup, and `mount` is where the hierarchies are.
std::optional<double> coreQuota(const std::filesystem::path& membership, const std::filesystem::path& mount);

} // namespace clgauge
