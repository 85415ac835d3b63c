#pragma once

#include "model/run.h"

#include <string>
#include <string_view>

namespace clgauge {

/// Opens the reason of an attempt that came to nothing. Stored runs hold it, so it stays as it is.
inline constexpr std::string_view attemptFailed = "The device does not advertise this, and trying it failed.";

/// "no FP16 on this device", where a benchmark was skipped for a feature that is not there. Otherwise empty.
std::string missingFeature(const Run& run, const Result& result);

} // namespace clgauge
