#pragma once

#include "worker/measure/trials/workload.h"

namespace clgauge {

/// How many copies of a workload it takes to keep the mode's queues busy.
std::size_t lanesOf(QueueMode mode);

/// One workload in which each of these is a stream of its own. They must be alike in commands and work.
std::unique_ptr<Workload> sideBySide(std::vector<std::unique_ptr<Workload>> lanes);

/// The variant at this scale, once for each of the bench's lanes. The copies share no buffer, since some
/// drivers serialise kernels that do.
std::unique_ptr<Workload> makeLanes(Bench& bench, const Variant& variant, std::size_t scale);

} // namespace clgauge
