#pragma once

#include "model/run.h"

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace clgauge {

struct SupervisorOptions {
    /// Empty for the clgauge-worker beside the running program.
    std::filesystem::path worker;
    /// How long a driver may stay in one step before it counts as hung. Unset, each phase has its own.
    std::optional<std::chrono::milliseconds> deadline;
};

struct Progress {
    std::size_t done = 0; ///< Drivers listed, devices inspected or cases finished.
    std::size_t total = 0;
    std::string device;    ///< The id of the device in hand, if any.
    std::string benchmark; ///< The id of the benchmark in hand, if any.
    double fraction = 0;   ///< From 0 to 1, weighted by how long each case is expected to take.
    std::optional<std::chrono::seconds> left;
};

/// Called on the supervising thread whenever the run or the progress has changed.
using Observer = std::function<void(const Run&, const Progress&)>;

/// The worker program is missing or does not speak our protocol. A driver's faults never throw: they
/// become results and findings.
class WorkerError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Starts workers, watches them and gathers what they say into a Run. Each job blocks until it is done
/// or stopped, and may throw WorkerError. One thread at a time runs jobs.
class Supervisor {
public:
    explicit Supervisor(SupervisorOptions options = {});
    ~Supervisor();
    Supervisor(const Supervisor&) = delete;
    Supervisor& operator=(const Supervisor&) = delete;

    /// A run that holds the environment and the benchmarks only. Loads no driver.
    Run catalogue();

    /// Lists every driver in parallel. Devices appear as their drivers answer and keep the drivers' order,
    /// so an index can change until this returns; an id never does.
    Run discover(const Observer& observer = {});

    /// Builds a small kernel on each of these devices and fills in Device::kernel or kernelProblem.
    void inspect(Run& run, const std::vector<std::string>& devices, const Observer& observer = {});

    /// Tries what each of these devices claims and fills in Device::claims. A probe that crashes or hangs
    /// the driver is an answer like any other.
    void probe(Run& run, const std::vector<std::string>& devices, const Observer& observer = {});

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
