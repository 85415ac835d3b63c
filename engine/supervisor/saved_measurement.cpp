#include "supervisor/saved_measurement.h"

#include "analysis/health/device_verdicts.h"
#include "kernel/launch/kernel_plan.h"
#include "store/earlier_figures.h"
#include "store/history.h"
#include "store/kept_claims.h"
#include "store/run_file.h"
#include "supervisor/device_peaks.h"
#include "supervisor/kernels/kernel_measurement.h"
#include "supervisor/output_jobs.h"
#include "supervisor/previous_figures.h"
#include "system/files/utf8_path.h"
#include "system/machine/environment.h"

#include <algorithm>
#include <utility>

namespace clgauge {

Run plannedRun(Run listed, const Plan& plan) {
    listed.plan = recorded(plan);
    listed.environment.started = currentTime();
    return listed;
}

SavedMeasurement::SavedMeasurement(std::shared_ptr<const Run> planned, Plan plan,
                                   std::filesystem::path runFile)
    : planned_(std::move(planned)), plan_(std::move(plan)), history_(runFile.parent_path()) {
    if (plan_.kernel && !runFile.empty())
        plan_.kernel->searchFolder = toUtf8(runFile.parent_path() / "searches");
    if (!runFile.empty())
        journal_.emplace(std::move(runFile));
}

bool SavedMeasurement::begin() {
    if (!kernel_) {
        if (!history_.empty()) {
            Run recalled = *planned_;
            // A run that is continued would find its own figures there.
            if (recalled.results.empty())
                recalled.earlier = earlierFigures(recalled, history_);
            recallClaims(recalled, plan_.devices, history_);
            planned_ = std::make_shared<const Run>(std::move(recalled));
        }
        run_ = *planned_;
        kernel_ = std::make_shared<KernelMeasurement>(run_, plan_);
    }
    if (!journal_)
        return false;
    journal_->save(*planned_);
    noteProblem(journal_->problem());
    return journal_->problem().empty();
}

Run SavedMeasurement::run(Supervisor& supervisor, const Observer& observer, const Remeasuring& remeasuring) {
    using Clock = std::chrono::steady_clock;
    Run& run = run_;
    std::optional<std::size_t> casesSaved;
    Clock::time_point due;
    try {
        // A fleet's opening is large, and the supervisor calls a slow observer less often.
        begin();
        const auto saving = [&](const Run& soFar, const Progress& progress) {
            const auto start = Clock::now();
            if (journal_ && (std::exchange(casesSaved, progress.done) != progress.done || start >= due)) {
                journal_->save(soFar, progress.partial);
                noteProblem(journal_->problem());
                // Within a case the worker is timing, so a slow disk is written to less often.
                const auto end = Clock::now();
                due = end + std::max<Clock::duration>(std::chrono::seconds(1), 20 * (end - start));
            }
            observer(soFar, progress);
        };
        supervisor.measure(run, plan_, *kernel_, saving, remeasuring);
        // A check against an old version asks only what has changed, and is run often.
        if (plan_.kernel && !plan_.kernel->against) {
            addNvidiaRegisters(supervisor, run, plan_);
            addDevicePeaks(supervisor, run, historyFolder(), observer);
        }
    } catch (const std::exception& error) {
        failure_ = std::current_exception();
        run.findings.push_back(
            {.kind = std::string(runFailed),
             .severity = Severity::Error,
             .message = std::string("clgauge could not go on with this run: ") + error.what()});
    }
    kernel_.reset();
    run.previous = previousFigures(run, history_);
    run.verdicts = deviceVerdicts(run);
    fitInRunFile(run);
    if (journal_) {
        journal_->finish(run);
        noteProblem(journal_->problem());
    }
    return std::move(run);
}

std::string SavedMeasurement::savingProblem() const {
    const std::lock_guard lock(mutex_);
    return problem_;
}

void SavedMeasurement::noteProblem(const std::string& problem) {
    const std::lock_guard lock(mutex_);
    problem_ = problem;
}

} // namespace clgauge
