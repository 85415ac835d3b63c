#pragma once

#include "model/run.h"

#include <string>
#include <vector>

namespace clgauge {

/// Why a run of a user's kernel, with nothing amiss, says nothing of its device.
inline constexpr const char* noPeakForUserKernel =
    "your kernel has no known peak to judge the device by, as the quick suite has";

/// Whether each planned or measured device performs as it should, in the run's order. It rests on the run
/// alone, and takes time in proportion to its size.
std::vector<DeviceVerdict> deviceVerdicts(const Run& run);

/// Of more devices than this, views give the tally and only the gravest sentences.
inline constexpr std::size_t mostVerdictsShown = 8;

/// "200 devices: 1 faulty, 3 slow and 196 healthy."
std::string tallyOf(const std::vector<DeviceVerdict>& verdicts);

Severity severityOf(Health standing);

} // namespace clgauge
