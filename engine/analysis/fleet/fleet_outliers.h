#pragma once

#include "analysis/fleet/fleet.h"

namespace clgauge {

/// With fewer figures there is no telling which one is off.
inline constexpr std::size_t fewestToJudge = 3;

/// Takes a row whose figures name their results, and fills in its numbers, its median and its range. Judges
/// the figures that have a value, and leaves the others' standing as it is.
void judgeFleetRow(const Run& run, FleetRow& row);

/// Whether its figure is kept out of its row, because it says nothing of the device.
bool isHindered(const Run& run, const Result& result);

} // namespace clgauge
