#pragma once

#include "worker/measure/bench/queues.h"
#include "worker/measure/trials/workload.h"

#include <vector>

namespace clgauge {

struct CommandRecord {
    CommandKind kind = CommandKind::Kernel;
    std::size_t queue = 0;
    std::optional<std::size_t> after;
    cl::Timestamps times;
    cl_command_type type = CL_COMMAND_NDRANGE_KERNEL;
};

/// One verified run of a workload's commands, before the timers are judged.
struct Trial {
    Clock::time_point start;
    Clock::time_point end;
    std::vector<CommandRecord> commands;
    std::uint32_t round = 0;

    Nanoseconds hostTime() const { return end - start; }
};

/// A workload, and how to run it.
struct Setup {
    Workload* workload = nullptr;
    const Queues* queues = nullptr;
    LocalSize local;
};

/// Poisons, runs and verifies. Throws WrongOutput or cl::Error.
Trial runTrial(Bench& bench, const Setup& setup);

/// The limits that the workload's first kernel puts on the local size.
LaunchLimits launchLimitsOf(const Bench& bench, Workload& workload);

} // namespace clgauge
