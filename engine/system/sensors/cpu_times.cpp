#include "system/sensors/cpu_times.h"

#include "system/files/utf8_path.h"
#include "system/machine/environment.h"
#include "system/sensors/sensor.h"
#include "system/sensors/sensor_files.h"
#include "text/strings.h"

#include <uv.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <sstream>

#ifdef __linux__
#include <sched.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>
#endif

namespace clgauge {
namespace {

double secondsUsed(const auto& usage) {
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

CpuTimes ownCpuTimes() {
    uv_rusage_t usage{};
    uv_getrusage(&usage);
    return {.clock = std::chrono::duration<double>(SensorClock::now().time_since_epoch()).count(),
            .ours = {{uv_os_getpid(), secondsUsed(usage)}}};
}

#ifdef __linux__

// The command line, the window or a relay, and the workers that it has started. A program that only uses the
// library counts as another.
std::vector<int> processesOfThisClgauge() {
    const auto folder = [](int process) { return std::filesystem::path("/proc") / std::to_string(process); };
    std::vector<int> family{getppid()};
    for (const std::filesystem::path& task : entriesStartingWith(folder(getppid()) / "task", "")) {
        std::istringstream children(sensorText(task / "children"));
        for (int child = 0; children >> child;)
            family.push_back(child);
    }
    std::erase_if(family,
                  [&](int process) { return !sensorText(folder(process) / "comm").starts_with("clgauge"); });
    return family;
}

// A list such as "0-3,8".
double coresListed(std::string_view list) {
    std::size_t count = 0;
    for (const std::string_view range : split(trimmed(list), ',')) {
        const std::vector<std::string_view> ends = split(range, '-');
        if (const auto first = parseCount(ends.front()), last = parseCount(ends.back());
            first && last >= first)
            count += *last - *first + 1;
    }
    return static_cast<double>(count);
}

#endif

} // namespace

#ifdef __linux__

CoreAllowance coreAllowance(const std::filesystem::path& root) {
    CoreAllowance cores;
    cpu_set_t affinity;
    if (sched_getaffinity(0, sizeof affinity, &affinity) != 0)
        return cores;
    for (std::size_t thread = 0; thread < CPU_SETSIZE; ++thread) {
        if (CPU_ISSET(thread, &affinity))
            cores.threads.push_back(thread);
    }
    const auto count = static_cast<double>(cores.threads.size());
    cores.allowed =
        std::min(count, coreQuota(root / "proc/self/cgroup", root / "sys/fs/cgroup").value_or(count));
    cores.online = coresListed(sensorText(root / "sys/devices/system/cpu/online"));
    return cores;
}

CpuTimes cpuTimes(const std::filesystem::path& root, const std::vector<std::size_t>& threads) {
    static const auto tick = 1 / static_cast<double>(sysconf(_SC_CLK_TCK));
    const std::vector<int> family = processesOfThisClgauge();
    std::istringstream lines(sensorText(root / "proc/stat"));
    CpuTimes times = ownCpuTimes();
    // A driver may start a linker.
    if (rusage children{}; getrusage(RUSAGE_CHILDREN, &children) == 0)
        times.ours.begin()->second += secondsUsed(children);
    for (const int process : family) {
        clockid_t clock{};
        if (timespec used{}; clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &used) == 0)
            times.ours.try_emplace(process, static_cast<double>(used.tv_sec) +
                                                1e-9 * static_cast<double>(used.tv_nsec));
    }
    for (std::string name, rest; lines >> name && name.starts_with("cpu") && std::getline(lines, rest);) {
        const auto thread = parseCount(name.substr(3));
        if (!thread || !std::binary_search(threads.begin(), threads.end(), *thread))
            continue;
        // User, nice, system, idle, waiting for a disk, two kinds of interrupt, and stolen.
        std::array<std::uint64_t, 8> ticks{};
        std::istringstream numbers(rest);
        for (std::uint64_t& count : ticks)
            numbers >> count;
        times.counted +=
            tick * static_cast<double>(std::accumulate(ticks.begin(), ticks.end(), std::uint64_t{0}));
        times.idle += tick * static_cast<double>(ticks[3] + ticks[4]);
        times.stolen += tick * static_cast<double>(ticks[7]);
    }
    return times;
}

#else

CoreAllowance coreAllowance(const std::filesystem::path& /*root*/) {
    uv_cpu_info_t* processors = nullptr;
    int count = 0;
    if (uv_cpu_info(&processors, &count) != 0)
        return {};
    uv_free_cpu_info(processors, count);
    CoreAllowance cores{.threads = std::vector<std::size_t>(static_cast<std::size_t>(count))};
    std::iota(cores.threads.begin(), cores.threads.end(), std::size_t{0});
#ifdef _WIN32
    // The masks are zero for a process that spans several groups of processors.
    DWORD_PTR own = 0;
    DWORD_PTR all = 0;
    if (GetProcessAffinityMask(GetCurrentProcess(), &own, &all) && own != all)
        std::erase_if(cores.threads, [&](std::size_t thread) {
            return thread >= 8 * sizeof own || ((own >> thread) & 1U) == 0;
        });
#endif
    cores.allowed = static_cast<double>(cores.threads.size());
    cores.online = count;
    return cores;
}

CpuTimes cpuTimes(const std::filesystem::path& /*root*/, const std::vector<std::size_t>& threads) {
    uv_cpu_info_t* processors = nullptr;
    int count = 0;
    if (uv_cpu_info(&processors, &count) != 0)
        return {};
    CpuTimes times = ownCpuTimes();
    for (const std::size_t thread : threads) {
        if (thread >= static_cast<std::size_t>(count))
            continue;
        const uv_cpu_times_s& spent = processors[thread].cpu_times;
        times.counted += 1e-3 * static_cast<double>(spent.user + spent.nice + spent.sys + spent.idle);
        times.idle += 1e-3 * static_cast<double>(spent.idle);
    }
    uv_free_cpu_info(processors, count);
    return times;
}

#endif

std::optional<double> othersShareBetween(const CpuTimes& before, const CpuTimes& after, double threads,
                                         double wanted) {
    const double elapsed = after.clock - before.clock;
    if (before.counted <= 0 || after.counted <= before.counted || elapsed <= 0 || wanted <= 0)
        return std::nullopt;
    // Linux measures idle time, but only samples the other kinds.
    double others = threads * elapsed - (after.idle - before.idle);
    for (const auto& [process, used] : after.ours) {
        const auto earlier = before.ours.find(process);
        others -= used - (earlier == before.ours.end() ? 0 : earlier->second);
    }
    // Some kernels charge stolen time to the process that lost it.
    if (const double stolen = after.stolen - before.stolen; stolen > 0)
        others = std::max(others, stolen);
    // Under a quota, others can fill the cores that are left over at no cost.
    const double share = (others / elapsed - (threads - wanted)) / wanted;
    return wanted < threads ? std::max(share, 0.0) : share;
}

} // namespace clgauge
