#pragma once

#include "model/recording.h"

#include <filesystem>

namespace clgauge {

/// Whether the file says that it is a recording, however damaged. False for one that cannot be read.
bool holdsRecording(const std::filesystem::path& path);

/// Throws InputError, naming the file and the cause. For any thread.
Recording readRecording(const std::filesystem::path& path);

} // namespace clgauge
