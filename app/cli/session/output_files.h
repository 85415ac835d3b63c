#pragma once

#include "cli/session/arguments.h"
#include "report/export.h"

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace clgauge::cli {

/// The files that -o and --save-setup name. None of them takes the place of an input of the command, of
/// another of them, or of a document of another kind.
class OutputFiles {
public:
    /// Throws InputError if one of them cannot be written, or would replace a file that the arguments name.
    explicit OutputFiles(const Arguments& arguments, Subject subject = Subject::Run);

    /// The same for inputs that only a kernel's set-up or source names.
    void spare(const std::vector<std::filesystem::path>& inputs) const;

    /// Write every file that they can, whatever happens to the others. They print nothing.
    void write(const Run& run);
    void write(const Comparison& comparison, Shown shown = Shown::Everything);

    /// The same for a run that has just ended with this status. One that was cut short, or failed without
    /// any figure, goes beside an existing file. One that failed in part keeps an earlier run that has more.
    /// `against` is as for exportRun().
    void writeMeasured(const Run& run, ExitStatus status, const Comparison* against);

    /// The same for any other subject. `exportTo` throws InputError.
    void writeWith(const std::function<void(const std::filesystem::path&)>& exportTo) {
        writeEach([&](const File& file) { exportTo(file.path); });
    }

    /// Says on standard error what became of each. False if one failed.
    bool announce() const;

private:
    struct File {
        std::filesystem::path path;
        std::string remark;
        std::string problem;
    };

    void writeEach(const std::function<void(File&)>& write);

    std::vector<File> files_;
    std::filesystem::path setup_; ///< Empty without --save-setup.
    Disclosure disclosure_;
};

} // namespace clgauge::cli
