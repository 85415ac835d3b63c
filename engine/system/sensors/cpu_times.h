#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

namespace clgauge {

/// The logical cores that this process may use.
struct CoreAllowance {
    std::vector<std::size_t> threads; ///< By the system's numbers.
    double allowed = 0;               ///< As many, or fewer under a quota.
    double online = 0;                ///< The machine's. Zero where that is not known.
};

/// Call it before a driver can pin the thread to one core. `root` holds Linux's proc and sys.
CoreAllowance coreAllowance(const std::filesystem::path& root);

/// How those cores have spent their time so far, in seconds.
struct CpuTimes {
    double clock = 0; ///< A steady one.
    double counted = 0;
    double idle = 0;
    double stolen = 0;          ///< By the host of a virtual machine.
    std::map<int, double> ours; ///< By process: this one, and the others of the same clgauge.
};

CpuTimes cpuTimes(const std::filesystem::path& root, const std::vector<std::size_t>& threads);

/// The share of `wanted` cores, out of `threads`, that others took in between. Nothing where the system's
/// counters stand still.
std::optional<double> othersShareBetween(const CpuTimes& before, const CpuTimes& after, double threads,
                                         double wanted);

} // namespace clgauge
