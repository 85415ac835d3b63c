#pragma once

#include "model/protocol/messages.h"
#include "worker/measure/bench/bench.h"

namespace clgauge {

/// Sends what can be learnt only with a context, above all the limits of a really built kernel.
void inspectKernel(Bench& bench, const protocol::Send& send);

} // namespace clgauge
