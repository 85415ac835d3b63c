#pragma once

#include "worker/measure/bench/bench.h"

#include <functional>
#include <string>

// Some drivers refuse work-groups that the kernel's own limit allows.
namespace clgauge {

/// Calls `launch` with the size and, for as long as the driver refuses it, with ever smaller ones. Returns
/// the size that it took. Throws what `launch` throws where no smaller size is left.
LocalSize launchShrinking(Bench& bench, const LaunchLimits& limits, LocalSize size,
                          const std::function<void(const LocalSize&)>& launch);

/// Why there is no figure at a size that was refused, while a smaller one runs.
std::string refusalReason(const Bench& bench, const LocalSize& size, const cl::GroupRefused& refusal);

} // namespace clgauge
