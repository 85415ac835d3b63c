#pragma once

#include "recording/capture/capture_request.h"
#include "supervisor/supervisor.h"

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// What to tell of a set-up that was saved.
struct SavedCapture {
    std::string summary;            ///< A sentence: which launch it is, and where it went.
    std::vector<std::string> notes; ///< A sentence for each way in which a replay departs from the launch.
    std::string device;             ///< The id of the one that it ran on. Empty where that is not listed.
};

/// Saves one launch of a recorded program as a set-up. It has to live from before the program starts until
/// after it has ended.
class LaunchCapture {
public:
    /// Throws InputError where the set-up could not be saved there.
    LaunchCapture(CaptureRequest request, std::filesystem::path setupFile);
    ~LaunchCapture();
    LaunchCapture(const LaunchCapture&) = delete;
    LaunchCapture& operator=(const LaunchCapture&) = delete;

    /// The variables to add to the environment of the program, which is the command's first word.
    std::map<std::string, std::string> environment(std::string_view program) const;

    /// Builds the source once in a worker, for its parameters and headers, and writes the set-up with a
    /// folder of its files beside it. Throws InputError that says why nothing was captured or can be
    /// replayed.
    SavedCapture save(Supervisor& supervisor) const;

private:
    CaptureRequest request_;
    std::filesystem::path setupFile_;
    std::string scratchName_;
    std::filesystem::path folder_;
};

} // namespace clgauge
