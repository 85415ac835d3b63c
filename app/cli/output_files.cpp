#include "cli/output_files.h"

#include "cli/terminal/terminal.h"
#include "model/input_error.h"
#include "report/export.h"
#include "store/utf8_path.h"

#include <algorithm>

namespace clgauge::cli {

OutputFiles::OutputFiles(const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        const std::filesystem::path path = pathFromUtf8(name);
        checkExport(path);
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

void OutputFiles::write(const Run& run) {
    for (File& file : files_) {
        try {
            exportRun(run, file.path);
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

} // namespace clgauge::cli
