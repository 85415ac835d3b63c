#pragma once

#include "model/run.h"

#include <filesystem>
#include <string>
#include <vector>

namespace clgauge::cli {

/// The files that -o names.
class OutputFiles {
public:
    /// Throws InputError if one of them cannot be written.
    explicit OutputFiles(const std::vector<std::string>& names);

    bool includes(const std::filesystem::path& file) const;

    /// Writes every file that it can, whatever happens to the others. Prints nothing.
    void write(const Run& run);

    /// Says on standard error what became of each. False if one failed.
    bool announce() const;

private:
    struct File {
        std::filesystem::path path;
        std::string problem;
    };
    std::vector<File> files_;
};

} // namespace clgauge::cli
