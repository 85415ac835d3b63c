#include "cli/output_files.h"

#include "cli/terminal/terminal.h"
#include "model/input_error.h"
#include "store/reference_runs.h"
#include "store/utf8_path.h"

#include <algorithm>

namespace clgauge::cli {

OutputFiles::OutputFiles(const std::vector<std::string>& names, Subject subject) {
    for (const std::string& name : names) {
        const std::filesystem::path path = pathFromUtf8(name);
        checkExport(path, subject);
        if (!includes(path))
            files_.push_back({path});
    }
}

bool OutputFiles::includes(const std::filesystem::path& file) const {
    return std::any_of(files_.begin(), files_.end(), [&](const File& other) {
        std::error_code notThereYet;
        return other.path.lexically_normal() == file.lexically_normal() ||
               std::filesystem::equivalent(other.path, file, notThereYet);
    });
}

void OutputFiles::spare(const std::vector<std::string>& runs) const {
    for (const std::string& word : runs) {
        if (!namesReference(word) && includes(pathFromUtf8(word)))
            throw InputError("Cannot write \"" + word +
                             "\": it is the run that is being read. Choose another name.");
    }
}

void OutputFiles::write(const Run& run) {
    writeEach([&](const std::filesystem::path& path) { exportRun(run, path); });
}

void OutputFiles::write(const Comparison& comparison, Shown shown) {
    writeEach([&](const std::filesystem::path& path) { exportComparison(comparison, path, shown); });
}

void OutputFiles::writeEach(const std::function<void(const std::filesystem::path&)>& write) {
    for (File& file : files_) {
        try {
            write(file.path);
        } catch (const InputError& error) {
            file.problem = error.what();
        }
    }
}

bool OutputFiles::announce() const {
    Terminal messages(stderr);
    bool written = true;
    for (const File& file : files_) {
        if (file.problem.empty())
            messages.line({{"Wrote " + toUtf8(file.path)}});
        else
            messages.paragraph({file.problem, Style::Bad});
        written = written && file.problem.empty();
    }
    return written;
}

std::vector<Source> openSources(const std::vector<std::string>& words) {
    std::vector<Source> sources;
    for (Run& run : openRuns(words)) {
        const std::string& word = words[sources.size()];
        sources.push_back(sourceOf(std::make_shared<const Run>(std::move(run)),
                                   namesReference(word) ? word : toUtf8(pathFromUtf8(word).filename())));
    }
    return sources;
}

} // namespace clgauge::cli
