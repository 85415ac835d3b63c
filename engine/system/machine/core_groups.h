#pragma once

#include "model/device.h"
#include "system/machine/cpu_identity.h"

#include <filesystem>
#include <vector>

namespace clgauge {

/// The cores that this thread may run on. Empty where the system does not tell what they are.
std::vector<CoreGroup> coreGroups();

/// Those of the logical cores `threads`, by Linux's /sys/devices, which is at `devices`.
std::vector<CoreGroup> coreGroupsIn(const std::filesystem::path& devices,
                                    const std::vector<std::size_t>& threads, const CpuIdentity& identity);

} // namespace clgauge
