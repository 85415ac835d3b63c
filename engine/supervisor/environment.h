#pragma once

#include "model/run.h"

#include <string>

namespace clgauge {

/// This machine, now. The loader is left for the workers to tell.
Environment currentEnvironment();

/// As Environment::started wants it.
std::string currentTime();

} // namespace clgauge
