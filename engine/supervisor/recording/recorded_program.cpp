#include "supervisor/recording/recorded_program.h"

#include "recording/log/log_file.h"
#include "supervisor/recording/child_program.h"
#include "supervisor/recording/layer_variables.h"
#include "system/files/scratch_folder.h"
#include "system/files/utf8_path.h"
#include "system/processes/process_texts.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace clgauge {
namespace {

std::filesystem::path makeLogFolder() {
    std::error_code error;
    std::filesystem::path folder = std::filesystem::temp_directory_path(error);
    if (error)
        throw InputError(fmt::format("Cannot record without a temporary folder: {}.", error.message()));
    folder = std::filesystem::absolute(folder) / ("clgauge-" + newScratchName());
    if (!std::filesystem::create_directory(folder, error))
        refuseFile("make", folder, error.message());
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
    return folder;
}

void countLogged(const std::filesystem::path& logs, ProgramProgress& progress) {
    // The program may empty the temporary folder.
    if (std::error_code error; std::filesystem::create_directory(logs, error))
        std::filesystem::permissions(logs, std::filesystem::perms::owner_all, error);
    const std::vector<logged::LogFile> files = logged::listLogs(logs);
    progress.processes = files.size();
    progress.commands = progress.launches = 0;
    for (const logged::LogFile& file : files) {
        progress.commands += file.header.commands;
        progress.launches += file.header.launches;
    }
}

std::string whyNoCommand(const std::filesystem::path& logs, const LayerLoading& loading) {
    const std::vector<logged::LogFile> files = logged::listLogs(logs);
    if (files.empty())
        return loading.whyUnseen;
    if (std::any_of(files.begin(), files.end(),
                    [](const logged::LogFile& file) { return file.header.magic == 0; }))
        return "The program used OpenCL, but its log could not be written to the temporary folder.";
    return "The program called OpenCL, but sent no command to a device. It may have found none that suits "
           "it, or need an option to use one.";
}

ProgramEnding runToEnd(const ProgramRequest& request, const ProgramObserver& observer,
                       const std::filesystem::path& logs) {
    using Clock = std::chrono::steady_clock;
    LayerLoading loading = planLayerLoading(request, logs);
    const Clock::time_point start = Clock::now();
    loading.variables[logged::startVariable] =
        std::to_string(std::chrono::nanoseconds(start.time_since_epoch()).count());
    ChildProgram child(request, loading.variables);

    ProgramEnding ending;
    ProgramProgress& progress = ending.totals;
    std::optional<ChildExit> ended;
    Clock::time_point killAt, countAt;
    while (!(ended = child.wait(std::chrono::milliseconds(200), progress.output))) {
        const Clock::time_point now = Clock::now();
        progress.elapsed = now - start;
        // With thousands of logs, counting must not take the program's time.
        if (observer && now >= countAt) {
            countLogged(logs, progress);
            countAt = now + (Clock::now() - now) * 100;
        }
        if (observer && !observer(progress) && !ending.stopped) {
            ending.stopped = true;
            killAt = now + std::chrono::seconds(3);
            child.askToEnd();
        }
        if (ending.stopped && now >= killAt)
            child.kill();
    }
    progress.elapsed = ended->when - start;
    countLogged(logs, progress);
    ending.signal = ended->signal;
    ending.status = ended->signal != 0 ? 128 + ended->signal : static_cast<int>(ended->status);
    ending.words = describeEnding(ended->status, ended->signal);
    if (progress.commands == 0)
        ending.whyEmpty = whyNoCommand(logs, loading);
    return ending;
}

} // namespace

std::pair<std::string, LocalSize> parseKernelLocalSize(std::string_view text) {
    const std::size_t equals = text.find('=');
    const std::string_view kernel = trimmed(text.substr(0, equals));
    std::optional<LocalSizeRequest> size;
    try {
        if (equals != std::string_view::npos)
            size = parseLocalSizeRequest(text.substr(equals + 1));
    } catch (const InputError&) {
        // Its message offers choices that a recording lacks.
        size.reset();
    }
    if (kernel.empty() || kernel.find_first_of(" \t\n") != std::string_view::npos || !size ||
        (size->choice != LocalSizeChoice::Fixed && size->choice != LocalSizeChoice::Driver))
        throw InputError(fmt::format("Cannot read \"{}\" as a kernel's local size. Give its name, and then "
                                     "one to three whole numbers or driver, such as blur=32x4.",
                                     text));
    return {std::string(kernel), size->size};
}

RecordedProgram::RecordedProgram(const ProgramRequest& request, const ProgramObserver& observer) {
    if (request.words.empty() || request.words.front().empty())
        throw InputError("Name the program to record.");
    std::error_code ignored;
    if (!request.folder.empty() && !std::filesystem::is_directory(request.folder, ignored))
        refuseFile("start the program in", request.folder, "it is not a folder");
    logs_ = makeLogFolder();
    try {
        ending_ = runToEnd(request, observer, logs_);
    } catch (...) {
        std::filesystem::remove_all(logs_, ignored);
        throw;
    }
}

RecordedProgram::~RecordedProgram() {
    std::error_code ignored;
    std::filesystem::remove_all(logs_, ignored);
}

} // namespace clgauge
