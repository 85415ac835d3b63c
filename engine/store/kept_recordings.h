#pragma once

#include "model/recording.h"

#include <filesystem>
#include <string>
#include <vector>

// The recordings that the window has made. They lie in a folder of their own inside the history's.
namespace clgauge {

/// All that its file's name tells.
struct KeptRecording {
    std::filesystem::path file;
    std::string program;
    std::string started; ///< As in Environment.
};

/// The newest first. Reads no file, and gives none where the folder cannot be listed.
std::vector<KeptRecording> keptRecordings(const std::filesystem::path& history);

/// A name that no recording has yet, in a folder that exists. Throws InputError.
std::filesystem::path fileToKeep(const Recording& recording, const std::filesystem::path& history);

} // namespace clgauge
