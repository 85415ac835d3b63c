#pragma once

#include "analysis/compare/slowdown_check.h"

#include <optional>

namespace clgauge {

/// For a run of a kernel against its old version with a limit: whether it keeps that.
std::optional<SlowdownCheck> versionCheckOf(const Run& run);

} // namespace clgauge
