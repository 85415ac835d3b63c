#pragma once

#include "layer/recorder/ledger.h"

#include <memory>

// Timestamps are collected on the program's own threads, as it waits and enqueues. Callbacks would slow some
// drivers' every command, and a thread of the layer's would race with the driver's end.
namespace clgauge::layer {

/// Logs the commands that have completed, and lets go of their events. It never waits.
void collect(const std::shared_ptr<KnownQueue>& queue) noexcept;
void collectAll() noexcept;

/// Has the last commands collected when the program exits. Exit handlers run in reverse, so this is called
/// once the driver has set up its own.
void collectAtExit();

} // namespace clgauge::layer
