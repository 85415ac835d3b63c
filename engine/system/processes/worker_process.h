#pragma once

#include "system/processes/worker_stream.h"

#include <filesystem>
#include <map>
#include <memory>
#include <vector>

namespace clgauge {

struct ProcessCommand {
    std::vector<std::string> words;               ///< The program, and its arguments.
    std::map<std::string, std::string> variables; ///< Added to this process's environment.
    /// It is only ever asked to end, because a scheduler's client that is killed leaves its job behind.
    bool isLauncher = false;
    std::string scratch; ///< A worker's, as in scratch_folder.h.
};

/// Starts a worker of this machine that sees this driver only; any driver where `library` is empty.
ProcessCommand workerCommand(const std::filesystem::path& program, const std::string& library);

/// A child process with its three standard streams piped, and no terminal to prompt on.
class WorkerProcess final : public WorkerStream {
public:
    /// Throws WorkerError.
    explicit WorkerProcess(ProcessCommand command);

    /// Ends the child and whatever it started, and does not wait: a process stuck in a driver may never die.
    ~WorkerProcess() override;

    void write(std::string text) override;
    void wait(std::chrono::milliseconds limit) override;
    std::string& output() override;
    std::string takeErrors() override;
    std::optional<std::string> ending() const override;
    std::chrono::steady_clock::time_point now() override;

    /// Once it has ended by itself, and not by a signal.
    std::optional<std::int64_t> exitStatus() const;

    /// Whether SIGTERM or SIGKILL has ended it, which no crash does.
    bool killed() const;

    /// Makes wait() return. The one function that any thread may call.
    void wake();

    /// Closes the child's input and gives it `grace` to end, then asks it to and waits a few seconds more.
    void dismiss(std::chrono::milliseconds grace);

private:
    struct State;
    std::unique_ptr<State> state_;
    std::string scratch_;
};

} // namespace clgauge
