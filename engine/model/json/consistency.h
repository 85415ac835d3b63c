#pragma once

#include "model/run.h"

namespace clgauge {

/// Throw InputError unless everything that views rely on holds: only an Ok result has a value, and every
/// index and id points at something. Run files and workers' messages both pass through here.
void checkConsistency(const Result& result);
void checkConsistency(const Run& run);

} // namespace clgauge
