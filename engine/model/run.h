#pragma once

#include "model/benchmark.h"
#include "model/device.h"
#include "model/finding.h"
#include "model/health.h"
#include "model/plan.h"
#include "model/result.h"

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// Where and when a run was made. It holds no user or machine name.
struct Environment {
    std::string version; ///< clgauge's.
    std::string system;  ///< Such as "Linux 6.1.0 x86_64".
    std::string processor;
    std::string loader;                  ///< The OpenCL library that the workers opened.
    std::string started;                 ///< UTC, as in "2026-01-31T14:02:09Z".
    std::chrono::milliseconds elapsed{}; ///< Of measuring, from the first worker to the last result.
    /// Where an affinity or a quota leaves a worker fewer logical cores than the machine has.
    std::optional<double> usableCores;

    bool operator==(const Environment&) const = default;
};

/// The same for as long as a name leads to the same running system. No file may hold it.
struct Boot {
    std::string id;

    /// It takes no part in equality, so that a run equals what is read back from its file.
    bool operator==(const Boot& /*other*/) const { return true; }
};

/// Another machine, whose workers were started through SSH or a launcher.
struct Host {
    /// The name that the user gave, without its "user@"; the launcher's program where none was given. The
    /// only machine name that a run may hold.
    std::string label;
    std::string system;
    std::string processor;
    std::string loader;
    std::string problem; ///< Why it could not be reached, or was lost.
    /// Empty for SSH. Otherwise an outline, "srun ... {host}" or "docker ...": arguments may hold secrets.
    std::string launcher;
    Boot boot;
    std::optional<double> usableCores; ///< As in Environment.
    /// The earlier label of the same machine; empty for the one that made the run.
    std::optional<std::string> sameAs;

    bool operator==(const Host&) const = default;
};

/// The one document behind every view and export, whether it is being measured or was opened.
struct Run {
    std::string name; ///< The user's, like the note. Empty until they give one.
    std::string note;
    Environment environment;
    std::vector<Host> hosts;
    std::vector<Driver> drivers;
    std::vector<Platform> platforms;
    std::vector<Device> devices; ///< Every device found, measured or not. The index is the user's DEVICE.
    std::vector<Benchmark> benchmarks; ///< The worker's whole catalogue.
    std::optional<Plan> plan;          ///< Absent where devices were only listed.
    std::vector<Result> results;
    std::vector<Finding> findings;
    std::vector<EarlierFigure> earlier;   ///< From the history, when the run began.
    std::vector<PreviousFigure> previous; ///< Of the figures in its summary, from the history.
    /// Only for those who read a file: views ask analysis/health/device_verdicts.h.
    std::vector<DeviceVerdict> verdicts;

    bool operator==(const Run&) const = default;
};

/// Null where the run has none of that id.
const Device* findDevice(const Run& run, std::string_view id);
const Benchmark* findBenchmark(const Run& run, std::string_view id);
const Host* findHost(const Run& run, std::string_view label);

/// The first with that role; null where there is none.
const Benchmark* findBenchmark(const Run& run, Role role);

/// The defaults where the run has no such benchmark.
Traits traitsOf(const Run& run, std::string_view benchmark);
bool isUserKernel(const Run& run, std::string_view benchmark);

/// Whether the plan names a benchmark that lasts for its duration.
bool usesDuration(const Run& run, const Plan& plan);

/// The ids of the devices that a command takes where none is named: those that are no duplicates, and in a
/// run with hosts only theirs.
std::vector<std::string> usualDevices(const Run& run);

const Platform& platformOf(const Run& run, const Device& device);
const Driver& driverOf(const Run& run, const Device& device);

} // namespace clgauge
