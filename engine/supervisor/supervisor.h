#pragma once

#include "model/run.h"
#include "supervisor/hosts/supervisor_options.h"
#include "supervisor/jobs/remeasuring.h"
#include "supervisor/workers/progress.h"
#include "system/processes/worker_error.h"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace clgauge {

class DeviceWorker;
class KernelMeasurement;

/// Starts workers, watches them and gathers what they say into a Run. Each job blocks until it is done
/// or stopped, and may throw WorkerError. One thread at a time runs jobs.
class Supervisor {
public:
    /// Throws InputError for a machine that checkedMachine() refuses.
    explicit Supervisor(SupervisorOptions options = {});
    ~Supervisor();

    /// A run that holds the environment and the benchmarks only. Loads no driver.
    Run catalogue();

    /// Lists every driver in parallel. Devices appear as their drivers answer and keep the drivers' order,
    /// so an index can change until this returns; an id never does. Run::hosts holds every machine
    /// from the first call of the observer on; one with neither a system nor a problem has not answered yet.
    Run discover(const Observer& observer = {});

    /// Builds a small kernel on each of these devices and fills in Device::kernel or kernelProblem.
    void inspect(Run& run, const std::vector<std::string>& devices, const Observer& observer = {});

    /// Tries what each of these devices claims and fills in Device::claims. A probe that crashes or hangs
    /// the driver is an answer like any other.
    void probe(Run& run, const std::vector<std::string>& devices, const Observer& observer = {});

    /// Adds findings on the GPUs that each machine has and none of its drivers lists.
    void findUnlistedGpus(Run& run);

    /// Calls the job with a worker for each of these devices. Jobs on different machines run side by side,
    /// each on a thread of its own and with a run that holds its machine only.
    void withWorkers(Run& run, const std::vector<std::string>& devices,
                     const std::function<void(DeviceWorker&, Run&, const Device&)>& job);

    /// Adds the plan, its results and its findings to a run that came from discover(). Every case ends with
    /// at least one result, also when the job is stopped. Of a continuedRun(), it measures what is left.
    void measure(Run& run, const Plan& plan, const Observer& observer = {},
                 const Remeasuring& remeasuring = {});
    /// The same, where `kernel` has been made from this run and plan already.
    void measure(Run& run, const Plan& plan, KernelMeasurement& kernel, const Observer& observer,
                 const Remeasuring& remeasuring);

    /// Ends the job in hand at once, and every later one of this supervisor. Safe from any thread and from
    /// a signal handler.
    void stop();
    bool stopped() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace clgauge
