#pragma once

#include "gui/engine_thread.h"

#include <QString>

#include <mutex>

namespace clgauge::gui {

/// Measures a plan, and saves it between the cases, when nothing is being timed on this machine.
class SavedMeasurement {
public:
    /// `planned` is the run before its first case. With an empty path nothing is saved.
    SavedMeasurement(SharedRun planned, Plan plan, QString runFile);

    /// For the engine's thread. Whatever keeps the run from going on becomes a finding.
    Run run(Supervisor& supervisor, const Observer& observer);

    /// Why it is not being saved, or was not. For any thread.
    std::string savingProblem() const;

private:
    void noteProblem(const std::string& problem);

    SharedRun planned_;
    Plan plan_;
    QString runFile_;
    mutable std::mutex mutex_;
    std::string problem_;
};

} // namespace clgauge::gui
