#pragma once

#include "supervisor/fleet/host_roster.h"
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

/// A job as it is done on each machine of a run.
struct FleetJob {
    /// How many steps it takes on the machine of this part. With none, the machine is left alone.
    std::function<std::size_t(const Run& part)> steps;
    /// Called on a thread of its own for each machine.
    std::function<void(const Launcher&, Run& part, const Observer&)> work;
    /// This machine then goes last and alone, so that reading the others' answers disturbs none of its
    /// figures, and the links are closed afterwards.
    bool measures = false;
};

/// Does the job on this machine and the run's hosts, as many at a time as the options allow. The outcome does
/// not depend on the order in which they finish. Calls the observer on this thread only.
void runFleetJob(const Launcher& local, HostRoster& roster, Run& run, const FleetJob& job,
                 const Observer& observer);

} // namespace clgauge
