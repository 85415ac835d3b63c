#pragma once

#include "model/run.h"

#include <string>
#include <vector>

// Made-up runs for the reports, beside those of sample_runs.h.
namespace clgauge::test {

/// "gpu0", "gpu1" and so on, with a Sample GPU each. gpu1 is 30% slow in memory.read, gpu2 has the driver
/// "9.9", and a further host, "far", was not reached.
Run runOfHosts(std::size_t count);

/// "blur" on both devices, with TILE swept over 8 and 16. 16 is the best, and the CPU's compiler warns.
Run runOfOwnKernel();

/// A quick run with a name, a note, hosts, a kernel, claims and logs, and with `mark` in each of its texts:
/// at the end of an id, and otherwise at the start.
Run runMarkedWith(const std::string& mark);

} // namespace clgauge::test
