#pragma once

#include "model/run.h"

#include <filesystem>
#include <string>

namespace clgauge {

/// This machine, now. The loader is left for the workers to tell.
Environment currentEnvironment();

/// This machine's.
Boot currentBoot();

/// The running program's file. Throws WorkerError.
std::filesystem::path thisProgram();

/// As Environment::started wants it.
std::string currentTime();

} // namespace clgauge
