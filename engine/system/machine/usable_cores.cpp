#include "system/machine/usable_cores.h"

#include "text/strings.h"

#include <uv.h>

#include <algorithm>
#include <fstream>
#include <string>

namespace clgauge {
namespace {

// Without a quota, version 2 says "max" and version 1 says -1.
std::optional<double> quotaOfGroup(const std::filesystem::path& group) {
    double quota = 0;
    double period = 0;
    if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
        std::ifstream(group / "cpu.cfs_quota_us") >> quota;
        std::ifstream(group / "cpu.cfs_period_us") >> period;
    }
    return quota > 0 && period > 0 ? std::optional(quota / period) : std::nullopt;
}

} // namespace

double usableCores() {
    const double allowed = uv_available_parallelism();
    return std::min(allowed, coreQuota("/proc/self/cgroup", "/sys/fs/cgroup").value_or(allowed));
}

std::optional<double> coreQuota(const std::filesystem::path& membership, const std::filesystem::path& mount) {
    std::optional<double> tightest;
    std::ifstream file(membership);
    // "0::/a/b" in version 2, and "4:cpu,cpuacct:/a/b" in version 1.
    for (std::string line; std::getline(file, line);) {
        const std::vector<std::string_view> fields = split(line, ':');
        if (fields.size() < 3)
            continue;
        const std::vector<std::string_view> controllers = split(fields[1], ',');
        if (!fields[1].empty() && std::count(controllers.begin(), controllers.end(), "cpu") == 0)
            continue;
        // A container may have its own group mounted as the root, where the folders below are then missing.
        std::filesystem::path group = mount / fields[1];
        const std::string_view path = std::string_view(line).substr(fields[0].size() + fields[1].size() + 2);
        for (const std::string_view folder : split(path, '/')) {
            group /= folder;
            if (const auto quota = quotaOfGroup(group))
                tightest = std::min(*quota, tightest.value_or(*quota));
        }
    }
    return tightest;
}

} // namespace clgauge
