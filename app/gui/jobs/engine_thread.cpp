#include "gui/jobs/engine_thread.h"

#include <QElapsedTimer>

#include <algorithm>
#include <mutex>
#include <utility>

namespace clgauge::gui {
namespace {

// On a CPU device the window's painting competes with the case that is being timed.
constexpr std::chrono::milliseconds betweenSnapshots{300};

/// The samples so far of the sustained cases in hand, which the window plots as they come.
std::vector<std::shared_ptr<const Result>> sustainedSoFar(const Run& run, const Progress& progress) {
    std::vector<std::shared_ptr<const Result>> results = progress.partial;
    std::erase_if(results, [&](const auto& result) {
        return traitsOf(run, result->benchmark).role != Role::Sustained;
    });
    return results;
}

} // namespace

struct EngineThread::Task {
    explicit Task(const SupervisorOptions& options) : supervisor(options) {}

    /// Stopping a supervisor is final, so each task has its own.
    Supervisor supervisor;
    std::mutex mutex;
    std::optional<Snapshot> latest; ///< A newer one replaces one that the window has not taken.
};

EngineThread::EngineThread(SupervisorOptions options) : options_(std::move(options)) {
    thread_.setMaxThreadCount(1);
    thread_.setExpiryTimeout(-1);
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, &EngineThread::deliver);
}

EngineThread::~EngineThread() {
    stop();
    thread_.waitForDone();
}

void EngineThread::start(Job job, Listener listener) {
    abandon();
    listener_ = std::move(listener);
    task_ = std::make_shared<Task>(options_);
    thread_.start([this, task = task_, job = std::move(job)] { work(*task, job); });
}

void EngineThread::abandon() {
    stop();
    pause_.stop();
    task_.reset();
}

void EngineThread::stop() {
    if (task_)
        task_->supervisor.stop();
}

void EngineThread::work(Task& task, const Job& job) {
    using Clock = std::chrono::steady_clock;
    Snapshot snapshot;
    Clock::time_point copied;
    std::vector<std::shared_ptr<const Result>> sustained;
    const auto observe = [&](const Run& run, const Progress& progress) {
        // A sweep reports hundreds of points, and copying the run for each would disturb the next. What is
        // passed over here comes with the end of its case.
        if (!snapshot.run || !run.plan || progress.done != snapshot.progress.done ||
            ((run.results.size() + sustained.size() != snapshot.run->results.size() ||
              sustainedSoFar(run, progress) != sustained) &&
             Clock::now() - copied > betweenSnapshots)) {
            Run copy = run;
            sustained = sustainedSoFar(run, progress);
            for (const auto& result : sustained)
                copy.results.push_back(*result);
            snapshot.run = std::make_shared<const Run>(std::move(copy));
            copied = Clock::now();
        }
        snapshot.progress = progress;
        post(task, snapshot);
    };
    try {
        snapshot.run = std::make_shared<const Run>(job(task.supervisor, observe));
    } catch (const std::exception& error) {
        snapshot.error = error.what();
    }
    snapshot.finished = true;
    post(task, snapshot);
}

void EngineThread::post(Task& task, Snapshot snapshot) {
    const std::lock_guard lock(task.mutex);
    if (!task.latest || snapshot.finished)
        QMetaObject::invokeMethod(this, &EngineThread::deliver, Qt::QueuedConnection);
    task.latest = std::move(snapshot);
}

void EngineThread::deliver() {
    std::optional<Snapshot> snapshot;
    if (task_) {
        const std::lock_guard lock(task_->mutex);
        if (task_->latest && (task_->latest->finished || !pause_.isActive()))
            snapshot = std::exchange(task_->latest, std::nullopt);
    }
    if (!snapshot)
        return;
    // Its supervisor may keep workers for a next job, and with them their drivers.
    if (snapshot->finished)
        task_.reset();
    // The listener may start the next job, which replaces it.
    const Listener listener = listener_;
    QElapsedTimer showing;
    showing.start();
    listener(*snapshot);
    // Showing two hundred machines takes a while, and must leave the window time for the user.
    if (!snapshot->finished)
        pause_.start(std::max(betweenSnapshots, 4 * std::chrono::milliseconds(showing.elapsed())));
}

} // namespace clgauge::gui
