#pragma once

#include "model/benchmark.h"

#include <string_view>

namespace clgauge {

/// The traits of a benchmark that was written without them, as all were up to 0.2.1. The table is frozen: a
/// new benchmark states its own.
Traits releasedTraits(std::string_view id);

} // namespace clgauge
