#include "system/machine/spare_memory.h"

#include "text/lists.h"
#include "text/strings.h"

#include <uv.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>
#include <string>

namespace clgauge {
namespace {

/// The number after `key` at the start of a line. Without a key, the file's first word.
std::optional<std::uint64_t> memoryCountIn(const std::filesystem::path& file, std::string_view key = {}) {
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) {
        if (line.starts_with(key))
            return parseInteger<std::uint64_t>(trimmed(std::string_view(line).substr(key.size())), " kB");
    }
    return std::nullopt;
}

// Only half of the file cache counts: long before Linux has dropped all of it, it swaps.
std::uint64_t spareInMachine(const std::filesystem::path& root) {
    const auto unused = memoryCountIn(root / "proc/meminfo", "MemFree:");
    const auto available = memoryCountIn(root / "proc/meminfo", "MemAvailable:");
    if (!unused || !available)
        return uv_get_free_memory();
    return 1024 * std::min(*available, (*unused + *available) / 2);
}

struct MemoryController {
    std::string_view name; ///< In /proc/self/cgroup.
    std::string_view mount;
    std::array<std::string_view, 2> limits;
    std::string_view usage;
    std::string_view idleCache;
};

constexpr std::array memoryControllers{
    MemoryController{"", "sys/fs/cgroup", {"memory.max", "memory.high"}, "memory.current", "inactive_file "},
    MemoryController{"memory",
                     "sys/fs/cgroup/memory",
                     {"memory.limit_in_bytes", "memory.soft_limit_in_bytes"},
                     "memory.usage_in_bytes",
                     "total_inactive_file "}};

std::uint64_t spareInGroup(const MemoryController& controller, const std::filesystem::path& folder) {
    std::uint64_t used = memoryCountIn(folder / controller.usage).value_or(0);
    used -= std::min(used, memoryCountIn(folder / "memory.stat", controller.idleCache).value_or(0) / 2);
    std::uint64_t spare = UINT64_MAX;
    for (const std::string_view name : controller.limits) {
        if (const auto limit = memoryCountIn(folder / name))
            spare = std::min(spare, *limit - std::min(*limit, used));
    }
    return spare;
}

} // namespace

std::uint64_t spareHostMemory(const std::filesystem::path& root) {
    std::uint64_t spare = spareInMachine(root);
    std::ifstream groups(root / "proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const std::vector<std::string_view> fields = split(line, ':');
        for (const MemoryController& controller : memoryControllers) {
            if (fields.size() < 3 || !contains(split(fields[1], ','), controller.name))
                continue;
            // A container has its own group at the mount, whatever the path says.
            std::filesystem::path folder = root / controller.mount;
            spare = std::min(spare, spareInGroup(controller, folder));
            const std::filesystem::path group = line.substr(fields[0].size() + fields[1].size() + 2);
            for (const std::filesystem::path& step : group.relative_path())
                spare = std::min(spare, spareInGroup(controller, folder /= step));
        }
    }
    return spare;
}

} // namespace clgauge
