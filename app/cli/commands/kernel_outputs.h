#pragma once

#include "cli/session/arguments.h"
#include "supervisor/supervisor.h"

#include <filesystem>
#include <string>
#include <vector>

namespace clgauge::cli {

/// Overrides the set-up by --expect, --reference, --check and --baseline-size. Throws InputError.
void applyAnswerOptions(KernelSetup& setup, const KernelOptions& options);

/// The expected files, and the reference kernel's source with its headers.
std::vector<std::filesystem::path> answerFilesOf(const KernelSetup& setup);

/// The files that --save-output names.
class SavedOutputs {
public:
    /// Throws InputError for one that cannot be written, or would replace an input or another file of the
    /// command.
    SavedOutputs(const Arguments& arguments, std::vector<std::filesystem::path> inputs);

    /// Throws InputError for a name that is no output of the kernel.
    void checkNames(const Plan& plan) const;

    /// Writes the winner's outputs, and says so on standard error. Returns the command's status, given the
    /// run's.
    ExitStatus write(Supervisor& supervisor, Run& run, const Plan& plan, ExitStatus status) const;

private:
    struct File {
        std::string output;
        std::filesystem::path path;
    };

    std::vector<File> files_;
};

} // namespace clgauge::cli
