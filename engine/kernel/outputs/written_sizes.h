#pragma once

#include "model/run.h"

#include <string>
#include <vector>

namespace clgauge {

/// Decides whether a kernel is written for one local size: its source suggests one, that one repeats and does
/// the most work, and most others fail or give another output. All its results then have that as
/// Result::writtenFor, and none has otherwise. The other sizes that clgauge itself chose are then no fault of
/// the kernel: they become skips, and their findings go. `launches` are the run's results of the kernel on
/// one device.
void settleWrittenSizes(Run& run, const std::vector<Result*>& launches);

/// For a result with Result::writtenFor.
std::string writtenSizeSentence(const Result& result);

/// Whether a launch wrote under `share` of what one of the others did to some output. A result for each
/// work-group is meant to shrink as the groups grow.
bool wroteLess(const Result& result, const std::vector<Result*>& others, double share);

} // namespace clgauge
