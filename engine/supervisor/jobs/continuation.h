#pragma once

#include "model/run.h"

#include <string>
#include <vector>

// A run that was cut short goes on where it stopped. A benchmark that it had begun in some queue mode starts
// again.
namespace clgauge {

/// Whether it has cases left, and is not that of a user's kernel.
bool canBeContinued(const Run& run);

/// Takes the place of plannedRun(): the devices as they are listed now, with the plan and all that the
/// earlier run had finished. Throws InputError where it cannot be continued, and where a device, a driver or
/// a benchmark is no longer what it was, since one run must not mix those.
Run continuedRun(Run listed, const Run& earlier);

/// Those of the cases for whose benchmark and queue mode the run has no result on that device.
std::vector<Case> casesLeft(const Run& run, const std::string& device, std::vector<Case> cases);

/// Drops the devices that have none of the cases left, and the cases that no device has left.
void keepWhatIsLeft(const Run& run, std::vector<std::string>& devices, std::vector<Case>& cases);

} // namespace clgauge
