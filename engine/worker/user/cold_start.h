#pragma once

#include "worker/measure/trials/workload.h"

#include <cstdint>
#include <memory>

namespace clgauge {

/// Whether the device has caches to empty. A simulator has none, and would take hours.
bool canStartCold(const DeviceFacts& device);

/// The workload, with the device's caches emptied of its buffers before every sample. `room` is the memory
/// that those buffers leave. Throws cl::Error.
std::unique_ptr<Workload> startingCold(Bench& bench, std::unique_ptr<Workload> workload, std::uint64_t room);

} // namespace clgauge
