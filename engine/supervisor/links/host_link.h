#pragma once

#include "model/protocol/relay_frame.h"
#include "supervisor/links/host_connection.h"

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

namespace clgauge {

/// The workers of another machine, all through one launcher. A thread of its own reads the link and watches
/// it for silence. Safe from any thread.
class HostLink {
public:
    using Clock = std::chrono::steady_clock;

    /// Of a connection that failed, it is a link that has failed.
    HostLink(HostAddress host, HostConnection connection, std::chrono::milliseconds silence);

    /// Waits, for a few seconds at most, until the launcher has ended. No worker of it may be left.
    ~HostLink();

    const HostAddress& address() const { return host_; }
    const protocol::RelayReady& facts() const { return connection_.facts; }

    /// A worker that sees this driver only. Once the link has failed, it ends as soon as it is waited for.
    std::unique_ptr<WorkerStream> startWorker(const std::string& library);

    std::optional<Finding> failure() const;

    /// Closes the link. The first failure is the one that is kept.
    void fail(Finding failure);

    void closeAfter(std::chrono::milliseconds pause);

    /// Undoes closeAfter(). False where it is too late for that, or the link has failed.
    bool keepOpen();

private:
    class RemoteWorker;

    struct Arrivals {
        std::string output;
        std::string errors;
        std::optional<std::string> ending;
    };

    void send(const relay::Frame& frame);
    void pump();
    bool sendWhatIsDue();
    bool receive();
    void deliver(const relay::Frame& frame);

    const HostAddress host_;
    HostConnection connection_;
    const std::chrono::milliseconds silence_;

    mutable std::mutex mutex_;
    std::condition_variable arrived_;
    std::map<std::size_t, Arrivals> workers_;
    std::size_t lastWorker_ = 0;
    std::string unsent_;
    Clock::time_point time_ = Clock::now(); ///< Advances only while the relay answers.
    Clock::time_point closing_ = Clock::time_point::max();
    Clock::time_point pinged_;
    Clock::time_point ponged_ = Clock::now();
    bool pingOut_ = false;
    bool closed_ = false;

    std::thread pump_;
};

} // namespace clgauge
