#pragma once

#include "model/run.h"

#include <memory>
#include <vector>

// A job on several machines gives each of them a Run of its own, so that they share nothing while they work.
namespace clgauge {

using RunPart = std::shared_ptr<const Run>;

/// Moves the hosts, drivers, platforms, devices and results out of the run: into a part for this machine, and
/// one for each host after it. A part has the run's benchmarks, and no findings.
std::vector<RunPart> takeParts(Run& run);

/// The reverse. What the parts have found comes after what `rest` holds, in their order, and names its host.
Run joinParts(Run rest, const std::vector<RunPart>& parts);

} // namespace clgauge
