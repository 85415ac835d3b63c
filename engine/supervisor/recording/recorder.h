#pragma once

#include "model/recording.h"
#include "supervisor/recording/recorded_program.h"

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace clgauge {

struct LaunchToCapture {
    std::string kernel;
    std::uint64_t launch = 1;    ///< From 1.
    std::filesystem::path setup; ///< Where the set-up goes, with its files beside it.
};

struct RecordingRequest {
    std::vector<std::string> command;            ///< The program and its arguments. No shell reads them.
    std::filesystem::path folder;                ///< To start it in. Empty for the current one.
    std::map<std::string, LocalSize> localSizes; ///< By kernel, in place of the program's.
    std::optional<LaunchToCapture> capture;
    std::filesystem::path history; ///< Where to look for the devices' figures. May be empty.
    bool inTerminal = false;       ///< As in ProgramRequest.
    std::filesystem::path layer;   ///< Empty for the one that came with the running program,
    std::filesystem::path worker;  ///< and likewise, for a capture.
};

struct RecordingProgress {
    bool summarising = false; ///< The program has ended.
    Nanoseconds elapsed{};
    std::uint64_t commands = 0;
    std::string output; ///< The end of what the program has printed, unless it is in a terminal.
};

/// Only the recording is fit to be passed on: the rest may name files.
struct RecordingOutcome {
    Recording recording;
    ProgramEnding ending;
    std::string captureProblem;              ///< Why no set-up was written, where one was asked for.
    std::vector<std::string> captureRemarks; ///< Otherwise what it holds, and then where a replay departs.
    std::string captureDevice;               ///< The id of the device that the launch ran on, if listed.
};

/// Runs the program to its end, and summarises what it did. `observer` is called on this thread, a few times
/// a second. Setting `stop` ends the program, and keeps what was recorded. Throws InputError, before anything
/// has run, if the program cannot be started or the set-up could not be written; and if the logs are gone.
RecordingOutcome recordProgram(const RecordingRequest& request,
                               const std::function<void(const RecordingProgress&)>& observer = {},
                               const std::atomic<bool>* stop = nullptr);

} // namespace clgauge
