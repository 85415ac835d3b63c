#pragma once

#include "model/run.h"
#include "supervisor/machines.h"

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace clgauge {

class DeviceWorker;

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

struct Progress {
    std::size_t done = 0; ///< Drivers listed, devices inspected or cases finished.
    std::size_t total = 0;
    std::string device;    ///< The id of the device in hand, if any.
    std::string benchmark; ///< The id of the benchmark in hand, if any.
    double fraction = 0;   ///< From 0 to 1, weighted by how long each case is expected to take.
    std::optional<std::chrono::seconds> left;
    /// Ready to show while machines are slow to start, as in a scheduler's queue, and otherwise empty:
    /// "Waiting for gpu1 and 2 others (srun: job 12 queued and waiting for resources)".
    std::string waiting;
    /// What the run would gain, marked as partial, if the cases in hand ended now.
    std::vector<std::shared_ptr<const Result>> partial;
};

/// Called on the supervising thread whenever the run or the progress has changed. With other machines,
/// changes are gathered so that the calls take a small share of the time.
using Observer = std::function<void(const Run&, const Progress&)>;

/// The worker program is missing or does not speak our protocol. The faults of a driver or of another
/// machine never throw: they become results and findings, and a Host's problem.
class WorkerError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Starts workers, watches them and gathers what they say into a Run. Each job blocks until it is done
/// or stopped, and may throw WorkerError. One thread at a time runs jobs.
class Supervisor {
public:
    /// Throws InputError for a machine that checkedMachine() refuses.
    explicit Supervisor(SupervisorOptions options = {});
    ~Supervisor();
    Supervisor(const Supervisor&) = delete;
    Supervisor& operator=(const Supervisor&) = delete;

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

    /// Calls the job with a worker for each of these devices. Jobs on different machines run side by side,
    /// each on a thread of its own and with a run that holds its machine only.
    void withWorkers(Run& run, const std::vector<std::string>& devices,
                     const std::function<void(DeviceWorker&, Run&, const Device&)>& job);

    /// Adds the plan, its results and its findings to a run that came from discover(). Every case ends with
    /// at least one result, also when the job is stopped.
    void measure(Run& run, const Plan& plan, const Observer& observer = {});

    /// Ends the job in hand at once, and every later one of this supervisor. Safe from any thread and from
    /// a signal handler.
    void stop();
    bool stopped() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace clgauge
