#include "gui/workspace/job_queue.h"

#include "gui/style/plain_text.h"
#include "gui/widgets/file_dialogs.h"
#include "supervisor/jobs/continuation.h"
#include "supervisor/saved_measurement.h"

#include <utility>

namespace clgauge::gui {

JobQueue::JobQueue(SupervisorOptions options, MachineListing& machines, RunLibrary& library)
    : machines_(machines), library_(library), engine_(std::move(options)) {}

void JobQueue::startOnMachines(EngineThread::Job job, EngineThread::Listener listener) {
    engine_.setMachines(machines_.machines());
    engine_.start(std::move(job), std::move(listener));
}

void JobQueue::startSideJob(QObject* owner, SideJob job, Failed onFailure) {
    cancelSideJob(owner);
    sideJobs_.push_back({owner, std::move(job), std::move(onFailure)});
    startFirstSideJob();
}

void JobQueue::cancelSideJob(const QObject* owner) {
    for (Side& side : sideJobs_) {
        if (side.owner == owner)
            side.owner = nullptr;
    }
    if (job_ == Job::Side && !sideJobs_.front().owner)
        engine_.stop();
}

void JobQueue::startFirstSideJob() {
    // The user waits for a side job, but not for an inspection, which another machine may keep queued.
    if ((job_ != Job::None && job_ != Job::Inspect) || waitingPlan_)
        return;
    std::erase_if(sideJobs_, [](const Side& side) { return !side.owner; });
    if (sideJobs_.empty())
        return;
    job_ = Job::Side;
    const auto then = std::make_shared<std::function<void()>>();
    startOnMachines(
        [listed = machines_.whole(), job = sideJobs_.front().job, then](Supervisor& supervisor,
                                                                        const Observer&) {
            Run run = *listed;
            *then = job(supervisor, run);
            return Run{};
        },
        [this, then](const Snapshot& snapshot) {
            const Side side = sideJobs_.front();
            sideJobs_.erase(sideJobs_.begin());
            job_ = Job::None;
            if (side.owner && !snapshot.error.empty())
                side.failed(toQt(snapshot.error));
            else if (side.owner && *then)
                (*then)();
            startFirstSideJob();
            startExamining();
        });
}

void JobQueue::refresh() {
    if (measuring())
        return;
    job_ = Job::List;
    failure_.clear();
    inspected_.clear();
    toProbe_.clear();
    // On a refresh the old list stays up until the new one is whole, so that nothing flickers.
    const bool showPartial =
        machines_.whole()->devices.empty() || !machines_.whole()->devices.front().host.empty();
    engine_.setMachines({});
    engine_.start(&Supervisor::discover, [this, showPartial](const Snapshot& snapshot) {
        if (!snapshot.finished && !showPartial)
            return;
        failure_ = snapshot.error;
        if (snapshot.finished)
            job_ = Job::None;
        machines_.update(snapshot.run ? *snapshot.run : Run{}, {});
        if (snapshot.finished)
            startNextJob();
    });
    machines_.reconnectAll();
    emit changed();
}

void JobQueue::inspect(const std::string& device) {
    toInspect_ = device;
    startExamining();
}

void JobQueue::probe(const std::string& device) {
    toProbe_.insert(device);
    startExamining();
}

void JobQueue::continueRun(int record) {
    if (measuring())
        return;
    toContinue_ = record;
    measure(library_.find(record)->run->plan.value_or(Plan{}));
}

void JobQueue::measure(const Plan& plan) {
    if (measuring())
        return;
    waitingPlan_ = plan;
    if (listing())
        emit changed();
    else
        startNextJob();
}

void JobQueue::stop() {
    if (job_ == Job::Measure)
        engine_.stop();
    toContinue_ = 0;
    if (std::exchange(waitingPlan_, std::nullopt))
        emit changed();
}

void JobQueue::startNextJob() {
    if (auto plan = std::exchange(waitingPlan_, std::nullopt)) {
        // A refresh may have lost a device since the plan was made.
        std::erase_if(plan->devices,
                      [this](const auto& id) { return findDevice(*machines_.whole(), id) == nullptr; });
        if (toContinue_ != 0)
            startContinuing(std::exchange(toContinue_, 0));
        else if (plan->devices.empty())
            emit failed("None of the chosen devices is there any more.");
        else
            startMeasuring(*plan,
                           std::make_shared<const Run>(plannedRun(machines_.partFor(plan->devices), *plan)));
    }
    startFirstSideJob();
    startExamining();
    emit changed();
}

void JobQueue::startExamining() {
    if (job_ != Job::None || waitingPlan_)
        return;
    // Its machine may have been removed.
    std::erase_if(toProbe_,
                  [this](const std::string& id) { return findDevice(*machines_.whole(), id) == nullptr; });
    const Device* uninspected =
        inspected_.contains(toInspect_) ? nullptr : findDevice(*machines_.whole(), toInspect_);
    const bool inspecting = uninspected != nullptr && !machines_.connecting(uninspected->host);
    if (!inspecting && toProbe_.empty())
        return;
    job_ = inspecting ? Job::Inspect : Job::Probe;
    const std::string device = inspecting ? toInspect_ : *toProbe_.begin();
    beforeProbe_ = std::make_shared<const Run>(machines_.partFor({device}));
    probedHost_ = findDevice(*machines_.whole(), device)->host;
    startOnMachines(
        [listed = beforeProbe_, device, inspecting](Supervisor& supervisor, const Observer& observer) {
            Run run = *listed;
            if (inspecting)
                supervisor.inspect(run, {device});
            else
                supervisor.probe(run, {device}, observer);
            return run;
        },
        [this, device, inspecting](const Snapshot& snapshot) {
            if (snapshot.finished && inspecting)
                inspected_.insert(device);
            else if (snapshot.finished)
                toProbe_.erase(device);
            if (snapshot.finished && !inspecting && snapshot.run && snapshot.error.empty())
                library_.claims().keep(*snapshot.run, device);
            machines_.update(snapshot.run ? *snapshot.run : *beforeProbe_, probedHost_);
            if (!snapshot.finished)
                return;
            job_ = Job::None;
            if (!snapshot.error.empty())
                emit failed(toQt(snapshot.error));
            startNextJob();
        });
}

void JobQueue::startContinuing(int id) {
    // The user may have turned to another run while the devices were being listed.
    const RunRecord* record = library_.find(id);
    if (record == nullptr || !record->run || !record->run->plan)
        return;
    const Plan plan = *record->run->plan;
    SharedRun planned;
    const QString problem = problemOf([&] {
        std::vector<std::string> present = plan.devices;
        std::erase_if(present, [this](const auto& device) {
            return findDevice(*machines_.whole(), device) == nullptr;
        });
        planned = std::make_shared<const Run>(continuedRun(machines_.partFor(present), *record->run));
    });
    if (planned)
        startMeasuring(plan, planned, record->source == RunRecord::Source::History ? id : 0);
    else
        emit failed(problem);
}

void JobQueue::startMeasuring(const Plan& plan, const SharedRun& planned, int replaced) {
    // Half of the claims would pass for all of them. The probes start afresh after the run.
    if (std::exchange(job_, Job::Measure) == Job::Probe)
        machines_.update(*beforeProbe_, probedHost_);
    machines_.setPaused(true);
    const auto measurement =
        std::make_shared<SavedMeasurement>(planned, plan, toPath(library_.beginRun(planned, replaced)));
    startOnMachines(
        [measurement](Supervisor& supervisor, const Observer& observer) {
            return measurement->run(supervisor, observer);
        },
        [this, measurement](const Snapshot& snapshot) {
            if (snapshot.finished)
                job_ = Job::None;
            library_.updateRun(snapshot.run, toQt(measurement->savingProblem()), snapshot.finished);
            if (!snapshot.finished) {
                emit progressed(snapshot.progress);
                return;
            }
            machines_.setPaused(false);
            if (!snapshot.error.empty())
                emit failed(toQt(snapshot.error));
            startNextJob();
        });
}

} // namespace clgauge::gui
