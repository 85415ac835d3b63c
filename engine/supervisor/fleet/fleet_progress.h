#pragma once

#include "supervisor/workers/progress.h"

namespace clgauge {

/// How far one machine has come with a job.
struct MachineProgress {
    enum class Stage { Pending, Connecting, Working, Finished };

    std::string label;
    std::size_t steps = 0; ///< Its share of Progress::total.
    Stage stage = Stage::Pending;
    std::chrono::steady_clock::time_point since; ///< When it began to connect.
    std::string lastWords;                       ///< Its launcher's, while it connects.
    Progress progress;
};

/// Of all together. The device and the benchmark are those of the first machine that has any in hand.
Progress fleetProgress(const std::vector<MachineProgress>& machines, std::chrono::duration<double> elapsed);

} // namespace clgauge
