#pragma once

#include "model/recording.h"

#include <string>

namespace clgauge {

/// The headline results' commands in the Trace Event format, for Perfetto. Each result is a process that
/// starts at zero. Each queue is a thread, or several where its commands overlap, since the slices of one
/// thread must nest. A dependency is a flow.
std::string toTrace(const Run& run);

/// Likewise, as one process, with threads for the host's calls.
std::string toTrace(const Recording& recording);

} // namespace clgauge
