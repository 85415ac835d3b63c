#pragma once

#include "supervisor/supervisor.h"

#include <QObject>
#include <QThreadPool>
#include <QTimer>

#include <functional>
#include <memory>

namespace clgauge::gui {

/// Never changed once it is shared, so any thread may read it.
using SharedRun = std::shared_ptr<const Run>;

/// What a job has found out so far.
struct Snapshot {
    SharedRun run; ///< Null if the job failed before it had any.
    Progress progress;
    bool finished = false;
    std::string error; ///< Why the job could not go on.
};

/// Runs the supervisor's jobs, one after another, on a thread of their own.
class EngineThread final : public QObject {
public:
    using Job = std::function<Run(Supervisor&, const Observer&)>;
    using Listener = std::function<void(const Snapshot&)>;

    explicit EngineThread(SupervisorOptions options);
    ~EngineThread() override;

    /// Abandons the job in hand: that is stopped, and its listener hears no more. The new listener is called
    /// on this object's thread, a few times a second at most, and last with a finished snapshot.
    void start(Job job, Listener listener);
    void abandon();

    /// The other machines that later jobs can reach.
    void setMachines(std::vector<Machine> machines) { options_.machines = std::move(machines); }

    /// The listener still hears what the job had found.
    void stop();

private:
    struct Task;

    void work(Task& task, const Job& job);
    void post(Task& task, Snapshot snapshot);
    void deliver();

    SupervisorOptions options_;
    std::shared_ptr<Task> task_;
    Listener listener_;
    QTimer pause_;
    QThreadPool thread_;
};

} // namespace clgauge::gui
