#pragma once

#include "model/json/json_parser.h"
#include "model/saved_runs.h"

namespace clgauge::json {

/// From a comparison's document, whose runs have been read. Throws Mismatch.
SavedComparison savedComparisonIn(const Json& document, const std::vector<Run>& runs);

} // namespace clgauge::json
