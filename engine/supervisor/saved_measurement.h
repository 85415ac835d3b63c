#pragma once

#include "store/journal.h"
#include "supervisor/supervisor.h"

#include <exception>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

namespace clgauge {

/// The listed run as it is before the plan's first case.
Run plannedRun(Run listed, const Plan& plan);

/// Measures a plan, and saves it to a journal as it goes: after each case, and about once a second in a long
/// one.
class SavedMeasurement {
public:
    /// `planned` comes from plannedRun() or continuedRun(). With an empty path nothing is saved.
    SavedMeasurement(std::shared_ptr<const Run> planned, Plan plan, std::filesystem::path runFile);

    /// Saves the planned run, unless run() is to do so. Returns whether it is being saved. First it reads
    /// and checks the files of a user's kernel, and throws InputError before anything is saved.
    bool begin();

    /// Whatever keeps the run from going on becomes a finding.
    Run run(Supervisor& supervisor, const Observer& observer, const Remeasuring& remeasuring = {});

    /// The exception behind that finding, if any.
    std::exception_ptr failure() const { return failure_; }

    /// Why it is not being saved, or was not. For any thread.
    std::string savingProblem() const;

private:
    void noteProblem(const std::string& problem);

    std::shared_ptr<const Run> planned_;
    Plan plan_;
    std::filesystem::path history_; ///< Where the earlier runs are; empty if this one is not saved.
    Run run_;
    std::shared_ptr<KernelMeasurement> kernel_;
    std::optional<Journal> journal_;
    std::exception_ptr failure_;
    mutable std::mutex mutex_;
    std::string problem_;
};

} // namespace clgauge
