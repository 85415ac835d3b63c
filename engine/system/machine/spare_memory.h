#pragma once

#include <cstdint>
#include <filesystem>

namespace clgauge {

/// The bytes that this process can still take without making the system swap or end a process. It minds the
/// limits of the process's control group and of those above it. `root` is where /proc and /sys stand.
std::uint64_t spareHostMemory(const std::filesystem::path& root = "/");

} // namespace clgauge
