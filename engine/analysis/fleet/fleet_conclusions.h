#pragma once

#include "analysis/fleet/fleet.h"

namespace clgauge {

/// What Fleet::conclusions holds, from the rest of the fleet.
std::vector<FleetConclusion> conclusionsOf(const Run& run, const Fleet& fleet);

} // namespace clgauge
