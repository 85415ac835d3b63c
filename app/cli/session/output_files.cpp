#include "cli/session/output_files.h"

#include "cli/terminal/terminal.h"
#include "model/run_summary.h"
#include "store/reference_runs.h"
#include "store/run_file.h"
#include "system/files/replacing.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace clgauge::cli {
namespace {

/// "base.partial.json" for "base.json", or with a number where that is taken.
std::filesystem::path freeNameBeside(const std::filesystem::path& path, std::string_view word) {
    const std::string name = toUtf8(path);
    std::size_t stem = name.size();
    for (const ExportFormat& format : exportFormats()) {
        if (lowerCase(name).ends_with(format.ending))
            stem = std::min(stem, name.size() - format.ending.size());
    }
    for (int number = 1;; ++number) {
        std::filesystem::path beside =
            pathFromUtf8(fmt::format("{}.{}{}{}", name.substr(0, stem), word,
                                     number == 1 ? "" : fmt::format("-{}", number), name.substr(stem)));
        std::error_code ignored;
        if (!std::filesystem::exists(std::filesystem::symlink_status(beside, ignored)))
            return beside;
    }
}

/// The cases that have a figure.
std::set<std::string> figuresIn(const Run& run) {
    std::set<std::string> cases;
    for (const Result& result : run.results) {
        if (result.headline && result.value)
            cases.insert(fmt::format("{} {} {}", result.device, result.benchmark, toString(result.queue)));
    }
    return cases;
}

bool holdsFigureBeyond(const std::filesystem::path& path, const std::set<std::string>& figures) {
    try {
        const std::set<std::string> held = figuresIn(readRun(path));
        return !std::includes(figures.begin(), figures.end(), held.begin(), held.end());
    } catch (const InputError&) {
        return false;
    }
}

std::filesystem::path keepCopyOf(const std::filesystem::path& path) {
    std::filesystem::path copy = freeNameBeside(path, "previous");
    std::error_code error;
    if (!std::filesystem::copy_file(path, copy, error))
        throw InputError(
            fmt::format("Cannot write \"{}\": it has figures that this run lacks, and keeping it "
                        "as \"{}\" failed: {}.",
                        toUtf8(path), toUtf8(copy), error.message()));
    return copy;
}

void refuseIfInput(const std::filesystem::path& output, const std::filesystem::path& input) {
    if (sameFile(output, input))
        throw InputError(
            fmt::format("Cannot write \"{}\": that would replace \"{}\", which is being read. Choose "
                        "another name.",
                        toUtf8(output), toUtf8(input)));
}

} // namespace

OutputFiles::OutputFiles(const Arguments& arguments, Subject subject)
    : setup_(pathFromUtf8(arguments.kernel.saveSetup.value_or(""))), disclosure_{
                                                                         .source = arguments.includeSource} {
    for (const std::string& name : arguments.outputs) {
        const std::filesystem::path path = pathFromUtf8(name);
        if (!setup_.empty() && sameFile(path, setup_))
            throw InputError(fmt::format("-o would replace the set-up \"{}\". Choose another name.", name));
        const File* same = firstWhere(files_, [&](const File& other) { return sameFile(path, other.path); });
        if (same == nullptr)
            files_.push_back({path});
        else if (same->path.extension() != path.extension())
            throw InputError(fmt::format("Cannot write both \"{}\" and \"{}\": they are one file.",
                                         toUtf8(same->path), name));
    }

    std::vector<std::filesystem::path> inputs;
    for (const std::string& word : arguments.runs) {
        if (!namesReference(word))
            inputs.push_back(fileOfRun(word));
    }
    if (arguments.against && !namesReference(*arguments.against))
        inputs.push_back(fileOfRun(*arguments.against));
    for (const std::string& name : arguments.hostFiles)
        inputs.push_back(pathFromUtf8(name));
    spare(inputs);
    for (const File& file : files_) {
        // --save-setup may bring the set-up that is being read up to date.
        for (const std::string& source : arguments.kernel.files)
            refuseIfInput(file.path, pathFromUtf8(source));
        checkExport(file.path, subject);
    }
    if (!setup_.empty())
        checkReplaceable(setup_, DocumentKind::KernelSetup);
}

void OutputFiles::spare(const std::vector<std::filesystem::path>& inputs) const {
    for (const std::filesystem::path& input : inputs) {
        for (const File& file : files_)
            refuseIfInput(file.path, input);
        if (!setup_.empty())
            refuseIfInput(setup_, input);
    }
}

void OutputFiles::write(const Run& run) {
    writeEach([&](const File& file) { exportRun(run, file.path, disclosure_); });
}

void OutputFiles::write(const Comparison& comparison, Shown shown) {
    writeEach([&](const File& file) { exportComparison(comparison, file.path, shown, disclosure_); });
}

void OutputFiles::writeMeasured(const Run& run, ExitStatus status, const Comparison* against) {
    const std::set<std::string> figures = figuresIn(run);
    const bool cutShort = summarise(run).ending != RunEnding::Finished;
    const bool troubled = status != ExitStatus::Done;
    writeEach([&](File& file) {
        if (holdsAnything(file.path) && (cutShort || (troubled && figures.empty()))) {
            file.remark = fmt::format("{} is left as it was, since this run {}.", toUtf8(file.path),
                                      cutShort ? "was cut short" : "has no figure");
            file.path = freeNameBeside(file.path, "partial");
        } else if (troubled && holdsFigureBeyond(file.path, figures)) {
            file.remark = fmt::format("The run that {} held has figures that this one lacks, and is now {}.",
                                      toUtf8(file.path), toUtf8(keepCopyOf(file.path)));
        }
        exportRun(run, file.path, disclosure_, against);
    });
}

void OutputFiles::writeEach(const std::function<void(File&)>& write) {
    for (File& file : files_) {
        try {
            write(file);
        } catch (const InputError& error) {
            file.problem = error.what();
        }
    }
}

bool OutputFiles::announce() const {
    Terminal messages(stderr);
    bool written = true;
    for (const File& file : files_) {
        if (!file.remark.empty())
            messages.paragraph({file.remark, Tone::Warning});
        if (file.problem.empty())
            messages.line({{"Wrote " + toUtf8(file.path)}});
        else
            messages.paragraph({file.problem, Tone::Bad});
        written = written && file.problem.empty();
    }
    return written;
}

} // namespace clgauge::cli
