#pragma once

#include "model/protocol/messages.h"
#include "worker/measure/bench/bench.h"

#include <cstddef>

namespace clgauge {

/// Tries the device's claims from the `first` on. Each is sent before its probe runs and again after it, so
/// that the supervisor can record a crash or a hang as the answer. Returns early if the driver is lost.
void probeClaims(Bench& bench, std::size_t first, const protocol::Send& send);

} // namespace clgauge
