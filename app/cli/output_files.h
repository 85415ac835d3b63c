#pragma once

#include "report/export.h"

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace clgauge::cli {

/// The files that -o names.
class OutputFiles {
public:
    /// Throws InputError if one of them cannot be written.
    explicit OutputFiles(const std::vector<std::string>& names, Subject subject = Subject::Run);

    bool includes(const std::filesystem::path& file) const;

    /// Throws InputError if one of them would replace a run that is being read.
    void spare(const std::vector<std::string>& runs) const;

    /// Writes every file that it can, whatever happens to the others. Prints nothing.
    void write(const Run& run);
    void write(const Comparison& comparison, Shown shown = Shown::Everything);

    /// Says on standard error what became of each. False if one failed.
    bool announce() const;

private:
    struct File {
        std::filesystem::path path;
        std::string problem;
    };

    void writeEach(const std::function<void(const std::filesystem::path&)>& write);

    std::vector<File> files_;
};

/// The runs that the words stand for (see openRun()), labelled for a comparison. Throws InputError.
std::vector<Source> openSources(const std::vector<std::string>& words);

} // namespace clgauge::cli
