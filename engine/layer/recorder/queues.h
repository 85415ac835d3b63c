#pragma once

#include "layer/recorder/ledger.h"

#include <memory>

namespace clgauge::layer {

/// Also for one that an extension made. Null for what is no queue.
std::shared_ptr<KnownQueue> knownQueue(cl_command_queue handle);

bool hidesProfiling(cl_command_queue handle) noexcept;

/// Turns profiling on in every queue, and answers queries as if it had not.
void hookQueues(cl_icd_dispatch& table);

} // namespace clgauge::layer
