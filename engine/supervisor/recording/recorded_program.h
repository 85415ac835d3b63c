#pragma once

#include "model/local_size.h"

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clgauge {

struct ProgramRequest {
    std::vector<std::string> words;               ///< The program, and its arguments.
    std::filesystem::path folder;                 ///< Where it starts. Empty for the current one.
    std::map<std::string, LocalSize> localSizes;  ///< By kernel. An empty size lets the driver choose.
    std::map<std::string, std::string> variables; ///< Added to this process's environment.
    /// The program shares this process's standard streams, and gets the signals sent to it. Otherwise it has
    /// no input, and the end of what it prints is kept.
    bool inTerminal = true;
    std::filesystem::path layer; ///< Or its folder. Empty for the one that came with the running program.
};

/// Reads "KERNEL=32x4" or "KERNEL=driver". Throws InputError.
std::pair<std::string, LocalSize> parseKernelLocalSize(std::string_view text);

struct ProgramProgress {
    std::chrono::nanoseconds elapsed{};
    std::size_t processes = 0; ///< That have called OpenCL.
    std::uint64_t commands = 0;
    std::uint64_t launches = 0;
    std::string output; ///< The end of what it has printed, unless it is `inTerminal`.
};

/// Called about five times a second. Answering false asks the program and its children to end, and kills them
/// three seconds later.
using ProgramObserver = std::function<bool(const ProgramProgress&)>;

struct ProgramEnding {
    ProgramProgress totals;
    int status = 0;       ///< As a shell gives it: 128 and the number, after a signal.
    int signal = 0;       ///< That ended it, if any.
    bool stopped = false; ///< By the observer.
    std::string words;    ///< "exit status 3" or "SIGSEGV".
    std::string whyEmpty; ///< Where no command was seen: sentences that say why, and what to try.
};

/// One run of a program under the layer. It owns the folder of the logs, and removes it.
class RecordedProgram {
public:
    /// Returns when the program has ended. Throws InputError where it cannot be started.
    explicit RecordedProgram(const ProgramRequest& request, const ProgramObserver& observer = {});
    ~RecordedProgram();

    RecordedProgram(const RecordedProgram&) = delete;
    RecordedProgram& operator=(const RecordedProgram&) = delete;

    /// For logged::readLogs(). It also holds whatever else the layer wrote.
    const std::filesystem::path& logs() const { return logs_; }
    const ProgramEnding& ending() const { return ending_; }

private:
    std::filesystem::path logs_;
    ProgramEnding ending_;
};

/// Ends this process as the program ended, so that a shell sees the same signal. Returns the status to exit
/// with where there was none. Call it last, once the RecordedProgram is gone.
int endLike(const ProgramEnding& ending);

} // namespace clgauge
