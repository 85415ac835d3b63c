#pragma once

#include "model/run.h"

namespace clgauge {

/// Of a listing, says which hosts are one running system (Host::sameAs), and which of their devices an
/// earlier name has listed already (Device::duplicateOf). Replaces what an earlier call said.
void markSameMachines(Run& run);

} // namespace clgauge
