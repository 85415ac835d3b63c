#pragma once

#include "model/run.h"

#include <filesystem>

namespace clgauge {

/// Throws InputError, naming the file and the cause.
Run readRun(const std::filesystem::path& path);

} // namespace clgauge
