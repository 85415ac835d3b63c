#include "gui/workspace.h"

#include "gui/style/plain_text.h"

#include <algorithm>
#include <utility>

namespace clgauge::gui {

Workspace::Workspace(SupervisorOptions options) : engine_(std::move(options)) {}

const RunRecord* Workspace::findRecord(int id) const {
    const auto found = std::find_if(records_.begin(), records_.end(),
                                    [id](const RunRecord& record) { return record.id == id; });
    return found == records_.end() ? nullptr : &*found;
}

RunRecord* Workspace::recordOf(int id) {
    const RunRecord* record = findRecord(id);
    return record == nullptr ? nullptr : &records_[static_cast<std::size_t>(record - records_.data())];
}

void Workspace::setCheckedDevices(std::vector<std::string> devices) {
    if (devices == checked_)
        return;
    checked_ = std::move(devices);
    emit checksChanged();
}

void Workspace::load(int id, QObject* receiver, Loaded loaded) {
    const RunRecord* record = findRecord(id);
    QMetaObject::invokeMethod(
        receiver,
        [loaded = std::move(loaded), run = record != nullptr ? record->run : nullptr] {
            loaded(run, run ? "" : "That run is no longer there.");
        },
        Qt::QueuedConnection);
}

void Workspace::startSideJob(QObject* owner, SideJob job, Failed failed) {
    cancelSideJob(owner);
    sideJobs_.push_back({owner, std::move(job), std::move(failed)});
    startFirstSideJob();
}

void Workspace::cancelSideJob(const QObject* owner) {
    for (Side& side : sideJobs_) {
        if (side.owner == owner)
            side.owner = nullptr;
    }
    if (job_ == Job::Side && !sideJobs_.front().owner)
        engine_.stop();
}

void Workspace::startFirstSideJob() {
    if (job_ != Job::None || waitingPlan_)
        return;
    std::erase_if(sideJobs_, [](const Side& side) { return !side.owner; });
    if (sideJobs_.empty())
        return;
    job_ = Job::Side;
    const auto then = std::make_shared<std::function<void()>>();
    engine_.start(
        [listed = machine_, job = sideJobs_.front().job, then](Supervisor& supervisor, const Observer&) {
            Run run = *listed;
            *then = job(supervisor, run);
            return Run{};
        },
        [this, then](const Snapshot& snapshot) {
            const Side side = sideJobs_.front();
            sideJobs_.erase(sideJobs_.begin());
            job_ = Job::None;
            if (side.owner && !snapshot.error.empty() && side.failed)
                side.failed(toQt(snapshot.error));
            else if (side.owner && *then)
                (*then)();
            startFirstSideJob();
            startExamining();
        });
}

void Workspace::refresh() {
    if (measuring())
        return;
    job_ = Job::List;
    failure_.clear();
    inspected_.clear();
    toProbe_.clear();
    // On a refresh the old list stays up until the new one is whole, so that nothing flickers.
    const bool showPartial = machine_->devices.empty();
    engine_.start(
        [](Supervisor& supervisor, const Observer& observer) { return supervisor.discover(observer); },
        [this, showPartial](const Snapshot& snapshot) {
            if (!snapshot.finished && !showPartial)
                return;
            machine_ = snapshot.run ? snapshot.run : std::make_shared<const Run>();
            failure_ = snapshot.error;
            if (snapshot.finished)
                job_ = Job::None;
            emit machineChanged();
            if (snapshot.finished)
                startNextJob();
        });
    emit machineChanged();
    emit jobChanged();
}

void Workspace::inspect(const std::string& device) {
    toInspect_ = device;
    startExamining();
}

void Workspace::probe(const std::string& device) {
    toProbe_.insert(device);
    startExamining();
    emit machineChanged();
}

void Workspace::measure(const Plan& plan) {
    if (measuring())
        return;
    waitingPlan_ = plan;
    if (listing())
        emit jobChanged();
    else
        startNextJob();
}

void Workspace::stop() {
    if (job_ == Job::Measure)
        engine_.stop();
    if (std::exchange(waitingPlan_, std::nullopt))
        emit jobChanged();
}

void Workspace::startNextJob() {
    if (auto plan = std::exchange(waitingPlan_, std::nullopt)) {
        // A refresh may have lost a device since the plan was made.
        std::erase_if(plan->devices, [this](const auto& id) { return findDevice(*machine_, id) == nullptr; });
        if (plan->devices.empty())
            emit jobFailed("None of the chosen devices is there any more.");
        else
            startMeasuring(*plan);
    }
    startFirstSideJob();
    startExamining();
    emit jobChanged();
}

void Workspace::startExamining() {
    const bool inspecting = findDevice(*machine_, toInspect_) != nullptr && !inspected_.contains(toInspect_);
    if (job_ != Job::None || waitingPlan_ || (!inspecting && toProbe_.empty()))
        return;
    job_ = inspecting ? Job::Inspect : Job::Probe;
    beforeProbe_ = machine_;
    const std::string device = inspecting ? toInspect_ : *toProbe_.begin();
    engine_.start(
        [listed = machine_, device, inspecting](Supervisor& supervisor, const Observer& observer) {
            Run run = *listed;
            if (inspecting)
                supervisor.inspect(run, {device});
            else
                supervisor.probe(run, {device}, observer);
            return run;
        },
        [this, device, inspecting](const Snapshot& snapshot) {
            if (snapshot.run)
                machine_ = snapshot.run;
            if (!snapshot.finished) {
                emit machineChanged();
                return;
            }
            if (inspecting)
                inspected_.insert(device);
            else
                toProbe_.erase(device);
            job_ = Job::None;
            emit machineChanged();
            if (!snapshot.error.empty())
                emit jobFailed(toQt(snapshot.error));
            startNextJob();
        });
}

void Workspace::startMeasuring(const Plan& plan) {
    // Half of the claims would pass for all of them. The probes start afresh after the run.
    if (job_ == Job::Probe)
        machine_ = beforeProbe_;
    job_ = Job::Measure;
    const int id = ++lastId_;
    auto planned = std::make_shared<Run>(*machine_);
    planned->plan = plan;
    records_.push_back({.id = id,
                        .state = RunRecord::State::Measuring,
                        .summary = summarise(*planned),
                        .started = QDateTime::currentDateTime(),
                        .run = planned});
    engine_.start(
        [listed = machine_, plan](Supervisor& supervisor, const Observer& observer) {
            Run run = *listed;
            supervisor.measure(run, plan, observer);
            return run;
        },
        [this, id](const Snapshot& snapshot) {
            RunRecord& record = *recordOf(id);
            if (snapshot.run && snapshot.run != record.run) {
                record.run = snapshot.run;
                // A file that was saved on the way lacks what has come since.
                record.path.clear();
            }
            if (!snapshot.finished) {
                emit recordsChanged();
                emit progressed(snapshot.progress);
                return;
            }
            record.state = snapshot.stopped ? RunRecord::State::Stopped : RunRecord::State::Done;
            if (!snapshot.error.empty())
                record.state = RunRecord::State::Failed;
            job_ = Job::None;
            emit recordsChanged();
            if (!snapshot.error.empty())
                emit jobFailed(toQt(snapshot.error));
            startNextJob();
        });
    emit recordAdded(id);
}

void Workspace::addOpened(SharedRun run, const QString& path) {
    std::erase_if(records_, [&](const RunRecord& record) {
        return record.source == RunRecord::Source::File && record.path == path;
    });
    const QDateTime started =
        QDateTime::fromString(toQt(run->environment.started), Qt::ISODate).toLocalTime();
    records_.push_back({.id = ++lastId_,
                        .source = RunRecord::Source::File,
                        .summary = summarise(*run),
                        .started = started,
                        .run = std::move(run),
                        .path = path});
    emit recordAdded(lastId_);
}

void Workspace::markSaved(int id, const SharedRun& saved, const QString& path) {
    for (RunRecord& record : records_) {
        if (record.id == id && record.run == saved && record.source != RunRecord::Source::File)
            record.path = path;
        else if (record.path == path && record.source != RunRecord::Source::File)
            record.path.clear(); // Its file has just been overwritten.
    }
    emit recordsChanged();
}

void Workspace::remove(int id) {
    std::erase_if(records_, [id](const RunRecord& record) {
        return record.id == id && record.state != RunRecord::State::Measuring;
    });
    emit recordsChanged();
}

} // namespace clgauge::gui
