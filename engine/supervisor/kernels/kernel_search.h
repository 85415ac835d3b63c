#pragma once

#include "supervisor/kernels/version_search.h"

#include <chrono>
#include <optional>
#include <string>

namespace clgauge {

/// One case of a plan for which isSearch() holds.
struct SearchCase {
    const Plan& plan;
    QueueMode queue;
    const KernelVersion& newer;
    const KernelVersion* older = nullptr;
    std::optional<std::chrono::milliseconds> budget; ///< This case's share.
    std::string& progress;                           ///< Kept up to date for Progress::search.
};

/// Screens each version's combinations, and times the finalists in turns. A finalist so has two results, of
/// which dropScreenedFinalists() leaves the later.
Outcome searchKernel(const LaunchSite& site, const SearchCase& job);

/// For each of the benchmark's launches that has been measured again, removes the earlier result.
void dropScreenedFinalists(Run& run, const std::string& benchmark);

} // namespace clgauge
