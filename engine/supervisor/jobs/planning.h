#pragma once

#include "model/run.h"

#include <string>
#include <vector>

namespace clgauge {

/// The ids of the devices that the user's words (an index, an id or part of a name) pick, in the run's
/// order. Without words: every device that is not a duplicate. Throws InputError, listing the devices.
std::vector<std::string> selectDevices(const Run& run, const std::vector<std::string>& words);

/// Throws InputError, naming the valid choices, for an unknown benchmark or for a local size that none of
/// the plan's devices allows, or none for the user's kernel.
void checkPlan(const Run& run, const Plan& plan);

} // namespace clgauge
