#pragma once

#include <filesystem>
#include <string>

namespace clgauge {

/// Gives a worker the name of its own folder in the temporary folder. Whoever starts the worker chooses it,
/// so as to remove the folder however the worker ends.
inline constexpr const char* scratchVariable = "CLGAUGE_SCRATCH";

/// One that nobody can guess.
std::string newScratchName();

/// Only its owner may enter it. Throws std::system_error.
std::filesystem::path makeScratchFolder(const std::string& name);

/// This worker's, made at the first call. Throws std::system_error.
const std::filesystem::path& scratchFolder();

void removeScratchFolder(const std::string& name);

} // namespace clgauge
