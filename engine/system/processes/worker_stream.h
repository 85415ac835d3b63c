#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace clgauge {

/// The standard streams of a worker, on this machine or another. It knows nothing of the protocol, and ends
/// the worker when it goes.
class WorkerStream {
public:
    WorkerStream() = default;
    virtual ~WorkerStream() = default;
    WorkerStream(const WorkerStream&) = delete;
    WorkerStream& operator=(const WorkerStream&) = delete;

    virtual void write(std::string text) = 0;

    /// Returns once something has arrived or happened, or after `limit`.
    virtual void wait(std::chrono::milliseconds limit) = 0;

    /// What has arrived on standard output. The caller removes what it has dealt with.
    virtual std::string& output() = 0;

    /// What has arrived on standard error since the last call. Bounded.
    virtual std::string takeErrors() = 0;

    /// How the worker ended ("SIGSEGV", "exit status 1"), once it has and all that it wrote has arrived.
    virtual std::optional<std::string> ending() const = 0;

    /// The clock for deadlines. It stands still while the worker could not have been heard.
    virtual std::chrono::steady_clock::time_point now() = 0;
};

} // namespace clgauge
