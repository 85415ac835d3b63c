#pragma once

#include "model/device.h"
#include "worker/inspect/probes/testbed.h"

#include <functional>
#include <string>
#include <vector>

namespace clgauge {

/// One claim and the way to try it.
struct Probe {
    /// What must work before a failure can be blamed on this claim.
    enum class Needs { Nothing, Compiler, Launch };

    /// Its agreement is what an error, a crash or a hang would mean.
    Claim claim;
    /// Fills in what was observed, and the agreement. What it has put in `observed` when it throws stays,
    /// in front of the failure. Empty where the claim is complete without a try.
    std::function<void(Testbed&, Claim&)> observe;
    Needs needs = Needs::Launch;
};

using Probes = std::vector<Probe>;

/// Returns what was seen to work, or throws. It may note in `progress` how far it has come.
using Attempt = std::function<std::string(Testbed&, std::string& progress)>;

/// For a feature that is advertised or not, and works or not.
Probe featureProbe(std::string id, std::string title, bool advertised, Attempt attempt);

/// Leaves the probe untried, where trying is impossible or could only crash a sound driver.
Probe untried(Probe probe, std::string reason);

/// Untried where the platform or the device is older than the version.
Probe fromVersion(Probe probe, const DeviceFacts& device, OpenClVersion version);

/// Whether the device has a feature that OpenCL 2.x requires and 3.0 made optional, under this flag.
bool advertisesModern(const DeviceFacts& device, std::string_view flag);

/// The lists depend on the device's properties alone, so that a new worker can go on where one died.
Probes queueProbes(const DeviceFacts& device);
Probes timerProbes(const DeviceFacts& device);
Probes workGroupProbes(const DeviceFacts& device);
Probes languageProbes(const DeviceFacts& device);
Probes memoryProbes(const DeviceFacts& device);

} // namespace clgauge
