#include "system/machine/environment.h"

#include "model/version.h"
#include "system/files/utf8_path.h"
#include "system/processes/worker_error.h"
#include "system/system_text.h"
#include "text/figures.h"
#include "text/strings.h"

#include <fmt/chrono.h>
#include <uv.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <string>

#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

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

// A container has a new name at each start, but its machine's boot id. Empty where the system has none.
std::string bootId() {
#ifdef __APPLE__
    std::array<char, 64> text{};
    std::size_t length = text.size() - 1;
    return sysctlbyname("kern.bootsessionuuid", text.data(), &length, nullptr, 0) == 0 ? text.data() : "";
#else
    std::string id;
    std::ifstream("/proc/sys/kernel/random/boot_id") >> id;
    return id;
#endif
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

Boot currentBoot() {
    const std::string id = bootId();
    return {id.empty() ? systemText(uv_os_gethostname) : id};
}

std::filesystem::path thisProgram() {
    const std::string path = systemText(uv_exepath);
    if (path.empty())
        throw WorkerError("Cannot tell which folder clgauge is in, so its worker cannot be found.");
    return pathFromUtf8(path);
}

std::string currentTime() {
    return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
}

Environment currentEnvironment() {
    Environment environment{.version = std::string(version()), .started = currentTime()};
    uv_utsname_t system{};
    if (uv_os_uname(&system) == 0) {
#ifdef _WIN32
        // libuv names it after the compiler, as in MINGW32_NT-10.0.
        const char* name = "Windows";
#else
        const char* name = system.sysname;
#endif
        environment.system = fmt::format("{} {} {}", name, system.release, system.machine);
    }
    uv_cpu_info_t* processors = nullptr;
    int count = 0;
    if (uv_cpu_info(&processors, &count) == 0 && count > 0) {
        const double usable = std::min<double>(usableCores(), count);
        environment.processor = fmt::format("{}, {}", trimmed(processors[0].model), formatCores(usable));
        if (usable < count) {
            environment.processor += fmt::format(" of {}", count);
            environment.usableCores = usable;
        }
    }
    uv_free_cpu_info(processors, count);
    return environment;
}

} // namespace clgauge
