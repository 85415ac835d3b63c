#pragma once

#include "supervisor/hosts/machines.h"

#include <chrono>
#include <filesystem>
#include <optional>
#include <vector>

namespace clgauge {

struct SupervisorOptions {
    /// Empty for the clgauge-worker beside the running program.
    std::filesystem::path worker;
    /// How long a driver may stay in one step before it counts as hung. Unset, each phase has its own.
    std::optional<std::chrono::milliseconds> deadline;
    /// Listed after this machine, in this order. A later job needs those of the devices that it is given.
    std::vector<Machine> machines;
    bool thisMachine = true; ///< Whether discover() lists this machine's drivers beside theirs.
    /// How many of them are in use at a time, from 1 to mostInParallel.
    std::size_t parallel = 16;
    /// Another job follows each at once, so links stay open for a few seconds: one login or allocation does
    /// for all. The supervisor's destructor then waits for the launchers to end.
    bool keepLinks = false;
};

} // namespace clgauge
