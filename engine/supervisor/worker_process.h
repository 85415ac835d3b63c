#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace clgauge {

/// A child process with its three standard streams piped. It knows nothing of the protocol.
class WorkerProcess {
public:
    /// Adds `variables` to this process's environment. Throws WorkerError.
    WorkerProcess(const std::filesystem::path& program, const std::map<std::string, std::string>& variables);

    /// Kills the child and whatever it started, and does not wait: a process stuck in a driver may never die.
    ~WorkerProcess();
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;

    void write(std::string text);

    /// Returns once something has arrived or happened, or after `limit`.
    void wait(std::chrono::milliseconds limit);

    /// What has arrived on standard output. The caller removes what it has dealt with.
    std::string& output();

    /// What has arrived on standard error since the last call. Bounded.
    std::string takeErrors();

    /// How the child ended ("SIGSEGV", "exit status 1"), once it has and all that it wrote has arrived.
    std::optional<std::string> ending() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace clgauge
