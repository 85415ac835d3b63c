#pragma once

#include "gui/jobs/engine_thread.h"

#include <map>
#include <set>

namespace clgauge::gui {

/// The devices of this machine and of the others, as one Run. It lists the others on a thread of their own,
/// so that one which is unreachable or queued holds up nothing else.
class MachineListing final : public QObject {
    Q_OBJECT
public:
    explicit MachineListing(SupervisorOptions options);

    /// Never null.
    const SharedRun& whole() const { return whole_; }
    /// What a job on these devices starts from: this machine, their machines, and if there are any of those,
    /// the ones that could not be reached.
    Run partFor(const std::vector<std::string>& devices) const;
    /// Takes what `listing` says of one machine; the empty label is this one's.
    void update(const Run& listing, const std::string& host);

    const std::vector<Machine>& machines() const { return machines_; }
    /// Null if there is none of that label.
    const Machine* machineOf(const std::string& host) const;
    /// Connects to those that are new or changed.
    void setMachines(std::vector<Machine> machines);
    void reconnect(const std::vector<std::string>& hosts);
    /// Those that have been contacted before.
    void reconnectAll();

    /// A contact can cost a scheduler a job, so the machines that this began with wait until they are asked
    /// for.
    const std::set<std::string>& uncontacted() const { return uncontacted_; }
    void connectUncontacted() { reconnect({uncontacted_.begin(), uncontacted_.end()}); }

    /// Also while that is paused.
    bool connecting(const std::string& host) const { return pending_.contains(host); }
    std::size_t unansweredCount() const;
    /// What a slow launcher has said, if anything.
    const std::string& waiting() const { return waiting_; }
    /// Logins and listings would disturb a run, so they are broken off and begun again after it.
    void setPaused(bool paused);
    bool paused() const { return paused_; }

signals:
    void changed();

private:
    std::vector<Machine> pendingMachines() const;
    void connectPending();
    void take(const Snapshot& snapshot);
    void join();

    std::vector<Machine> machines_;
    std::vector<std::string> labels_;
    Run local_;
    std::map<std::string, SharedRun> others_; ///< By label. Each has its one Host.
    std::set<std::string> uncontacted_;
    std::set<std::string> pending_;
    std::string waiting_;
    bool paused_ = false;
    SharedRun whole_ = std::make_shared<const Run>();
    EngineThread engine_;
};

} // namespace clgauge::gui
