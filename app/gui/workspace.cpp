#include "gui/workspace.h"

#include "gui/style/plain_text.h"

#include <algorithm>
#include <utility>

namespace clgauge::gui {

bool RunRecord::unsaved() const {
    return path.isEmpty() && std::any_of(run->results.begin(), run->results.end(), [](const Result& result) {
               return result.status != Status::Cancelled;
           });
}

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
    records_.push_back({id, planned, RunRecord::State::Measuring, QDateTime::currentDateTime()});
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
        return record.state == RunRecord::State::Opened && record.path == path;
    });
    const QDateTime started =
        QDateTime::fromString(toQt(run->environment.started), Qt::ISODate).toLocalTime();
    records_.push_back({++lastId_, std::move(run), RunRecord::State::Opened, started, path});
    emit recordAdded(lastId_);
}

void Workspace::markSaved(int id, const SharedRun& saved, const QString& path) {
    for (RunRecord& record : records_) {
        if (record.id == id && record.run == saved && record.state != RunRecord::State::Opened)
            record.path = path;
        else if (record.path == path && record.state != RunRecord::State::Opened)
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
