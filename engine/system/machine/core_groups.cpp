#include "system/machine/core_groups.h"

#include "text/strings.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <fstream>
#include <map>
#include <string>

#ifdef _WIN32
#include <uv.h> // For windows.h, in the right order.
#elif defined(__APPLE__)
#include <sys/sysctl.h>
#else
#include <sched.h>
#endif

namespace clgauge {
namespace {

std::string wordInFile(const std::filesystem::path& file) {
    std::string word;
    std::ifstream(file) >> word;
    return word;
}

// A list such as "0-3,8".
bool listsThread(std::string_view list, std::size_t thread) {
    const std::vector<std::string_view> ranges = split(list, ',');
    return std::any_of(ranges.begin(), ranges.end(), [&](std::string_view range) {
        const std::vector<std::string_view> ends = split(range, '-');
        const auto first = parseCount(ends.front());
        return first && *first <= thread && thread <= parseCount(ends.back());
    });
}

// Adds one physical core to the group of its like.
void countCore(std::vector<CoreGroup>& groups, CoreGroup core) {
    for (CoreGroup& group : groups) {
        if (group.family == core.family && group.model == core.model && group.efficient == core.efficient &&
            group.megahertz == core.megahertz) {
            ++group.cores;
            group.threads += core.threads;
            return;
        }
    }
    core.cores = 1;
    groups.push_back(std::move(core));
}

} // namespace

std::vector<CoreGroup> coreGroupsIn(const std::filesystem::path& devices,
                                    const std::vector<std::size_t>& threads, const CpuIdentity& identity) {
    const std::string efficient = wordInFile(devices / "cpu_atom/cpus");
    if (identity.hybrid && efficient.empty())
        return {};
    // By the list of the core's threads.
    std::map<std::string, CoreGroup> cores;
    for (const std::size_t thread : threads) {
        const std::filesystem::path folder = devices / "system/cpu" / ("cpu" + std::to_string(thread));
        const std::string siblings = wordInFile(folder / "topology/thread_siblings_list");
        CoreGroup& core = cores.emplace(siblings, identity.design).first->second;
        if (std::uint64_t midr = 0;
            std::ifstream(folder / "regs/identification/midr_el1") >> std::hex >> midr) {
            core.vendor = "Arm";
            core.family = (midr >> 24U) & 0xffU;
            core.model = (midr >> 4U) & 0xfffU;
        }
        if (siblings.empty() || core.vendor.empty())
            return {};
        core.efficient = listsThread(efficient, thread);
        core.megahertz = parseCount(wordInFile(folder / "cpufreq/cpuinfo_max_freq")).value_or(0) / 1000;
        ++core.threads;
    }
    std::vector<CoreGroup> groups;
    for (const auto& [siblings, core] : cores)
        countCore(groups, core);
    return groups;
}

#ifdef _WIN32

std::vector<CoreGroup> coreGroups() {
    const CpuIdentity identity = cpuIdentity();
    DWORD length = 0;
    GetLogicalProcessorInformationEx(RelationProcessorCore, nullptr, &length);
    std::vector<char> records(length);
    const auto recordAt = [&](std::size_t offset) {
        return reinterpret_cast<SYSTEM_LOGICAL_PROCESSOR_INFORMATION_EX*>(records.data() + offset);
    };
    if (identity.design.vendor.empty() ||
        !GetLogicalProcessorInformationEx(RelationProcessorCore, recordAt(0), &length))
        return {};
    std::vector<CoreGroup> groups;
    for (std::size_t offset = 0; offset < length; offset += recordAt(offset)->Size) {
        const PROCESSOR_RELATIONSHIP& record = recordAt(offset)->Processor;
        CoreGroup core = identity.design;
        // The byte after Flags is EfficiencyClass, which older headers of MinGW leave unnamed.
        core.efficient = identity.hybrid && reinterpret_cast<const BYTE*>(&record)[1] == 0;
        core.threads = static_cast<std::size_t>(std::popcount(record.GroupMask[0].Mask));
        countCore(groups, core);
    }
    return groups;
}

#elif defined(__APPLE__)

std::vector<CoreGroup> coreGroups() {
    const auto count = [](const char* name) {
        std::uint32_t number = 0;
        std::size_t length = sizeof number;
        return sysctlbyname(name, &number, &length, nullptr, 0) == 0 ? number : 0;
    };
    CoreGroup group = cpuIdentity().design;
    group.cores = count("hw.physicalcpu");
    group.threads = count("hw.logicalcpu");
    return group.vendor.empty() ? std::vector<CoreGroup>{} : std::vector{group};
}

#else

std::vector<CoreGroup> coreGroups() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return {};
    std::vector<std::size_t> threads;
    for (std::size_t thread = 0; thread < CPU_SETSIZE; ++thread) {
        if (CPU_ISSET(thread, &allowed))
            threads.push_back(thread);
    }
    return coreGroupsIn("/sys/devices", threads, cpuIdentity());
}

#endif

} // namespace clgauge
