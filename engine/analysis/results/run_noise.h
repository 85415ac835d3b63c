#pragma once

#include "model/run.h"

// Samples within one run understate how much a figure moves between runs: clocks, the placement of memory and
// the machine's other work change more slowly than a benchmark lasts. docs/comparing.md has the measurements.
namespace clgauge {

/// How far a run may miss the figure that its set-up usually gives, as the logarithm of a factor.
double spreadBetweenRuns(const Run& run, const Device& device, const Result& result);

/// The part of that spread's variance which all figures of a run share, so that averaging keeps it.
inline constexpr double sharedNoise = 0.25;

/// What two servers of one type add to the ratio of a figure that depends on the host.
inline constexpr double spreadBetweenMachines = 0.1;

/// Whether the figure says as much of the host's processor and bus as of the device.
bool dependsOnHost(const Run& run, const Result& result);

} // namespace clgauge
