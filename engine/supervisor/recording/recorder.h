#pragma once

#include "model/recording.h"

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
    /// Takes what the program prints. Without it, the program has this process's streams and signals.
    std::function<void(std::string_view)> output;
};

struct RecordingProgress {
    bool summarising = false; ///< The program has ended.
    Nanoseconds elapsed{};
    std::uint64_t commands = 0; ///< So far, roughly.
};

struct RecordingOutcome {
    Recording recording;
    /// Of a capture: the set-up is written if there is no problem. These may name files.
    std::string captureProblem;
    std::vector<std::string> captureRemarks;
};

/// Runs the program to its end, and summarises what it did. `observer` is called on this thread, a few times
/// a second. Setting `stop` ends the program, and keeps what was recorded. Throws InputError if the program
/// cannot be started, or the set-up could not be written; then nothing has run.
RecordingOutcome recordProgram(const RecordingRequest& request,
                               const std::function<void(const RecordingProgress&)>& observer = {},
                               const std::atomic<bool>* stop = nullptr);

} // namespace clgauge
