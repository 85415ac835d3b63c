#include "gui/history/saved_measurement.h"

#include "gui/file_dialogs.h"
#include "store/journal.h"

#include <utility>

namespace clgauge::gui {

SavedMeasurement::SavedMeasurement(SharedRun planned, Plan plan, QString runFile)
    : planned_(std::move(planned)), plan_(std::move(plan)), runFile_(std::move(runFile)) {}

Run SavedMeasurement::run(Supervisor& supervisor, const Observer& observer) {
    std::optional<Journal> journal;
    if (!runFile_.isEmpty())
        journal.emplace(toPath(runFile_));
    Run run = *planned_;
    // A fleet's opening is large, and the supervisor calls a slow observer less often.
    if (journal)
        journal->save(run);
    std::optional<std::size_t> casesSaved;
    try {
        supervisor.measure(run, plan_, [&](const Run& soFar, const Progress& progress) {
            if (journal && std::exchange(casesSaved, progress.done) != progress.done) {
                journal->save(soFar);
                noteProblem(journal->problem());
            }
            observer(soFar, progress);
        });
    } catch (const std::exception& error) {
        run.findings.push_back(
            {.kind = std::string(runFailed),
             .severity = Severity::Error,
             .message = std::string("clgauge could not go on with this run. ") + error.what()});
    }
    if (journal) {
        journal->finish(run);
        noteProblem(journal->problem());
    }
    return run;
}

std::string SavedMeasurement::savingProblem() const {
    const std::lock_guard lock(mutex_);
    return problem_;
}

void SavedMeasurement::noteProblem(const std::string& problem) {
    const std::lock_guard lock(mutex_);
    problem_ = problem;
}

} // namespace clgauge::gui
