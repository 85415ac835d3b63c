#pragma once

#include "gui/history/run_library.h"
#include "gui/jobs/machine_listing.h"

#include <QPointer>

#include <optional>
#include <set>

namespace clgauge::gui {

/// Gives the devices one job at a time: first a listing, then a run, side jobs, inspections and probes. What
/// they find goes into the listing and the library.
class JobQueue final : public QObject {
    Q_OBJECT
public:
    /// Works on the engine's thread, on its own copy of the listing, and must touch nothing of the window. It
    /// may be started more than once. What it returns is called on the window's thread.
    using SideJob = std::function<std::function<void()>(Supervisor&, Run& machine)>;
    using Failed = std::function<void(const QString& reason)>;

    JobQueue(SupervisorOptions options, MachineListing& machines, RunLibrary& library);

    /// Why no devices could be listed: the worker is missing, say.
    const std::string& failure() const { return failure_; }
    /// Of this machine's devices.
    bool listing() const { return job_ == Job::List; }
    /// Also while a plan waits for the listing to end.
    bool measuring() const { return job_ == Job::Measure || waitingPlan_.has_value(); }

    /// Lists the devices afresh, unless a run is under way.
    void refresh();

    /// These two wait until nothing else is to be done, and give way to a run. The first builds a small
    /// kernel on the device, once; the second tries its claims.
    void inspect(const std::string& device);
    void probe(const std::string& device);
    /// Also while it waits.
    bool probing(const std::string& device) const { return toProbe_.contains(device); }

    /// Waits until the devices are listed and nothing is being measured. It gives way to a run or a refresh,
    /// and starts afresh after it. An owner has one side job: the next stops it, and nothing more is heard of
    /// it, as after cancelSideJob() or the owner's end. `onFailure` gets the message of whatever the job
    /// throws.
    void startSideJob(QObject* owner, SideJob job, Failed onFailure);
    void cancelSideJob(const QObject* owner);

    /// Adds a record, and tells its id through RunLibrary::added().
    void measure(const Plan& plan);
    /// Measures what that run, which is in memory, has left. One of the history is completed in its place.
    void continueRun(int record);
    void stop();

signals:
    /// listing() or measuring() has changed.
    void changed();
    void progressed(const clgauge::Progress& progress);
    void failed(const QString& reason);

private:
    enum class Job { None, List, Inspect, Probe, Side, Measure };
    struct Side {
        QPointer<QObject> owner;
        SideJob job;
        Failed failed;
    };

    void startNextJob();
    void startFirstSideJob();
    void startExamining();
    void startContinuing(int record);
    void startMeasuring(const Plan& plan, const SharedRun& planned, int replaced = 0);
    void startOnMachines(EngineThread::Job job, EngineThread::Listener listener);

    MachineListing& machines_;
    RunLibrary& library_;
    std::string failure_;
    Job job_ = Job::None;
    std::optional<Plan> waitingPlan_;
    int toContinue_ = 0; ///< The record whose plan that is, if any.
    std::string toInspect_;
    std::set<std::string> inspected_;
    std::set<std::string> toProbe_;
    SharedRun beforeProbe_;
    std::string probedHost_;
    std::vector<Side> sideJobs_; ///< The first is the one in hand, if any is.
    EngineThread engine_;
};

} // namespace clgauge::gui
