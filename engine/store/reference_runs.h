#pragma once

#include "model/saved_runs.h"

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Real full runs that are built into the program, so that one device has something to be compared with.
namespace clgauge {

struct ReferenceRun {
    std::string word;   ///< What openRun() takes: "reference:h100".
    std::string title;  ///< "Reference: H100". Also the opened run's name.
    std::string device; ///< The measured device's name.
    std::string driver; ///< Its platform and driver version: "NVIDIA CUDA 580.95.05".
    std::string date;   ///< "2026-01-31".
    std::string deviceId;
    std::size_t deviceIndex = 0; ///< In the opened run's devices.
};

/// Cheap: reads none of their results.
const std::vector<ReferenceRun>& referenceRuns();

/// Whether the word begins with "reference:". A file of such a name is reached as "./reference:h100".
bool namesReference(std::string_view word);

/// The word as a path in UTF-8, or the history's run of that name where there is no such file.
std::filesystem::path fileOfRun(std::string_view word);

/// The run that a word of a command line stands for: a reference run, or else its fileOfRun().
/// Throws InputError, naming the cause. May be called from any thread.
Run openRun(std::string_view word);

/// The same where the file may also be a comparison.
SavedRuns openSaved(std::string_view word);

/// That for several words, side by side on the processor's cores. Throws for the first bad one.
std::vector<SavedRuns> openRuns(const std::vector<std::string>& words);

} // namespace clgauge
