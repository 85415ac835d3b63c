#pragma once

#include "gui/engine_thread.h"

#include <QDateTime>
#include <QObject>
#include <QString>

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace clgauge::gui {

/// A run of this sitting, or an opened file.
struct RunRecord {
    enum class State { Measuring, Done, Stopped, Failed, Opened };

    int id = 0;
    SharedRun run;
    State state = State::Measuring;
    QDateTime started;
    QString path; ///< The run file that holds it; empty until there is one.

    /// Whether closing it would lose a figure or a fault.
    bool unsaved() const;
};

/// All that the window knows: this machine's devices, the runs, and the job in hand. It has no widgets.
class Workspace final : public QObject {
    Q_OBJECT
public:
    explicit Workspace(SupervisorOptions options);

    /// The drivers and devices found so far. Never null.
    const SharedRun& machine() const { return machine_; }
    /// Why no devices could be listed: the worker is missing, say.
    const std::string& failure() const { return failure_; }
    bool listing() const { return job_ == Job::List; }
    /// Also while a plan waits for the listing to end.
    bool measuring() const { return job_ == Job::Measure || waitingPlan_.has_value(); }

    /// Oldest first.
    const std::vector<RunRecord>& records() const { return records_; }
    const RunRecord* findRecord(int id) const;

    /// Lists the devices afresh, unless a run is under way.
    void refresh();

    /// These two wait until nothing else is to be done, and give way to a run. The first builds a small
    /// kernel
    /// on the device, once; the second tries its claims.
    void inspect(const std::string& device);
    void probe(const std::string& device);
    /// Also while it waits.
    bool probing(const std::string& device) const { return toProbe_.contains(device); }

    void measure(const Plan& plan);
    void stop();

    /// A file that is open already is replaced.
    void addOpened(SharedRun run, const QString& path);
    void markSaved(int id, const SharedRun& saved, const QString& path);
    /// Does nothing to a run that is being measured.
    void remove(int id);

signals:
    void machineChanged();
    void recordAdded(int id);
    void recordsChanged();
    void progressed(const clgauge::Progress& progress);
    /// listing() or measuring() has changed.
    void jobChanged();
    void jobFailed(const QString& reason);

private:
    enum class Job { None, List, Inspect, Probe, Measure };

    void startNextJob();
    void startExamining();
    void startMeasuring(const Plan& plan);
    RunRecord* recordOf(int id);

    SharedRun machine_ = std::make_shared<const Run>();
    std::string failure_;
    std::vector<RunRecord> records_;
    int lastId_ = 0;
    Job job_ = Job::None;
    std::optional<Plan> waitingPlan_;
    std::string toInspect_;
    std::set<std::string> inspected_;
    std::set<std::string> toProbe_;
    SharedRun beforeProbe_;
    EngineThread engine_;
};

} // namespace clgauge::gui
