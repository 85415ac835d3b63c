#pragma once

#include "gui/history/run_library.h"
#include "gui/jobs/engine_thread.h"
#include "gui/jobs/machine_listing.h"

#include <QObject>
#include <QPointer>
#include <QString>

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace clgauge::gui {

/// All that the window knows: the devices, the runs, and the job in hand. It has no widgets.
class Workspace final : public QObject {
    Q_OBJECT
public:
    using Loaded = RunLibrary::Loaded;
    /// Works on the engine's thread, on its own copy of machine(), and must touch nothing of the window. It
    /// may be started more than once. What it returns is called on the window's thread.
    using SideJob = std::function<std::function<void()>(Supervisor&, Run& machine)>;
    using Failed = std::function<void(const QString& reason)>;

    /// Without a folder, there is no history.
    explicit Workspace(SupervisorOptions options, const QString& historyFolder = {});

    /// The drivers and devices found so far, here and on the other machines. Never null.
    const SharedRun& machine() const { return machines_.whole(); }
    MachineListing& machines() { return machines_; }
    const MachineListing& machines() const { return machines_; }
    /// Why no devices could be listed: the worker is missing, say.
    const std::string& failure() const { return failure_; }
    /// Of this machine's devices.
    bool listing() const { return job_ == Job::List; }
    /// Also while a plan waits for the listing to end.
    bool measuring() const { return job_ == Job::Measure || waitingPlan_.has_value(); }

    /// The ids of the devices that the next run would measure.
    const std::vector<std::string>& checkedDevices() const { return checked_; }
    void setCheckedDevices(std::vector<std::string> devices);

    /// The runs, and what of them every page needs.
    RunLibrary& library() { return library_; }
    const RunLibrary& library() const { return library_; }
    const std::vector<RunRecord>& records() const { return library_.records(); }
    const RunRecord* findRecord(int id) const { return library_.find(id); }
    void load(int id, QObject* receiver, Loaded loaded) { library_.load(id, receiver, std::move(loaded)); }
    void addOpened(SharedRun run, const QString& path) { library_.addOpened(std::move(run), path); }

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
    /// it, as after cancelSideJob() or the owner's end. `failed` gets the message of whatever the job throws.
    void startSideJob(QObject* owner, SideJob job, Failed failed);
    void cancelSideJob(const QObject* owner);

    /// Adds a record, and tells its id through recordAdded().
    void measure(const Plan& plan);
    void stop();

signals:
    void machineChanged();
    void checksChanged();
    /// The user has started, opened or restored a run.
    void recordAdded(int id);
    /// Any other change to records(): a few times a second during a run.
    void recordsChanged();
    void progressed(const clgauge::Progress& progress);
    /// listing() or measuring() has changed.
    void jobChanged();
    void jobFailed(const QString& reason);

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
    void startMeasuring(const Plan& plan);
    void startOnMachines(EngineThread::Job job, EngineThread::Listener listener);

    MachineListing machines_;
    RunLibrary library_;
    std::string failure_;
    Job job_ = Job::None;
    std::optional<Plan> waitingPlan_;
    std::string toInspect_;
    std::set<std::string> inspected_;
    std::set<std::string> toProbe_;
    SharedRun beforeProbe_;
    std::string probedHost_;
    std::vector<Side> sideJobs_; ///< The first is the one in hand, if any is.
    std::vector<std::string> checked_;
    EngineThread engine_;
};

} // namespace clgauge::gui
