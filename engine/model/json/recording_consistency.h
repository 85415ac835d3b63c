#pragma once

#include "model/recording.h"

namespace clgauge {

/// Throws json::Mismatch unless everything that views rely on holds: every index points at something, no part
/// exceeds its whole, and no time or sum of times is negative or overflows.
void checkConsistency(const Recording& recording);

} // namespace clgauge
