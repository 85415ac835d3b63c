#pragma once

#include "model/protocol/messages.h"
#include "supervisor/hosts/supervisor_options.h"
#include "supervisor/links/host_failure.h"
#include "system/processes/worker_process.h"

#include <atomic>
#include <functional>
#include <memory>

namespace clgauge {

class WorkerParcel;

/// The command that starts a worker on a machine that has been checked: its own, or the parcel's.
ProcessCommand launchCommand(const Machine& machine, const SupervisorOptions& options,
                             const WorkerParcel* parcel = nullptr);

/// A launcher with a relay at its other end, or else why there is none.
struct HostConnection {
    std::unique_ptr<WorkerProcess> process; ///< Null where it failed or was stopped.
    std::optional<Finding> failure;
    std::vector<Benchmark> benchmarks;
    protocol::RelayReady facts;
};

/// Where in the line a Hello or a RelayReady starts; npos without one.
std::size_t startOfGreeting(std::string_view line);

/// For how long a link may be silent before it counts as lost.
std::chrono::milliseconds silenceLimit(const SupervisorOptions& options);

/// Blocks until the worker there has become a relay. A launcher is given all the time that it takes, since it
/// may be waiting in a queue. `waiting` is called many times a second, with the last line that it printed.
HostConnection connectTo(const HostAddress& host, const SupervisorOptions& options,
                         const std::atomic<bool>& stopped,
                         const std::function<void(const std::string&)>& waiting);

} // namespace clgauge
