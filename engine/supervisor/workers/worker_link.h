#pragma once

#include "model/protocol/messages.h"
#include "supervisor/hosts/supervisor_options.h"
#include "supervisor/workers/progress.h"
#include "system/processes/worker_error.h"
#include "system/processes/worker_stream.h"

#include <atomic>
#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

namespace clgauge {

class HostLink;
class WorkerLink;

/// Workers that have listed a driver without a fault. Inspecting in one of them saves starting the driver
/// again, which takes as long as the listing did. Safe from any thread.
class SpareWorkers {
public:
    void keep(const std::string& library, std::unique_ptr<WorkerLink> link);
    /// Null where there is none.
    std::unique_ptr<WorkerLink> take(const std::string& library);
    void clear();

private:
    std::mutex mutex_;
    std::map<std::string, std::unique_ptr<WorkerLink>> links_;
};

/// What every job needs in order to start workers on one machine.
struct Launcher {
    const SupervisorOptions& options;
    const std::atomic<bool>& stopped;
    HostLink* host = nullptr; ///< Null for this machine.
    mutable SpareWorkers spares;

    /// Why the other machine is of no more use, if so.
    std::optional<std::string> lost() const;
};

/// How a job ended.
struct Outcome {
    enum class Kind { Done, Crashed, Hung, Garbled, Stopped, Lost };

    Kind kind = Kind::Done;
    protocol::Done done;
    std::string how;  ///< "SIGSEGV", "no answer in 30 s", what was wrong with a message, or Launcher::lost().
    std::string call; ///< The OpenCL function in progress, where known.
    std::string step; ///< The key of the last Step.
    std::string log;  ///< What the driver printed during the job.

    /// Whether the worker was lost to the driver, or to something that it said.
    bool faulted() const { return kind == Kind::Crashed || kind == Kind::Hung || kind == Kind::Garbled; }
};

/// A conversation with one worker, which it kills when it goes. Nothing that the worker says is trusted.
class WorkerLink {
public:
    using Clock = std::chrono::steady_clock;
    using Handler = std::function<void(protocol::Message&&)>;

    /// Starts a worker that sees this driver only, and waits for its greeting. Throws WorkerError on
    /// this machine; another one is lost instead.
    WorkerLink(const Launcher& launcher, const std::string& library);

    /// Empty if the launcher was stopped or lost before the greeting came.
    const std::vector<Benchmark>& benchmarks() const { return hello_.benchmarks; }

    /// Sends the request and passes the answers on until the job ends, at the latest at `cutOff`. The link
    /// is of no further use unless the outcome is Done.
    Outcome ask(const protocol::Request& request, const Handler& handler,
                Clock::time_point cutOff = Clock::time_point::max());

private:
    std::optional<std::string> nextLine(Clock::time_point deadline);
    std::string greet();
    std::string hungCall();
    Outcome converse(const Handler& handler, Clock::time_point cutOff);
    std::chrono::milliseconds allowance(protocol::Phase phase) const;

    const Launcher& launcher_;
    std::unique_ptr<WorkerStream> process_;
    protocol::Hello hello_;
    std::string banner_;
};

} // namespace clgauge
