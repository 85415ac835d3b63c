#pragma once

#include "worker/measure/trials/workload.h"

#include <memory>

namespace clgauge {

enum class HostKind { Pinned, Pageable, Mapped, Shared };

/// One transfer of `bytes` between host and device. `direction` is Upload or Download.
std::unique_ptr<Workload> makeRoute(Bench& bench, HostKind kind, CommandKind direction, std::size_t bytes);

/// See judgeTransferTimer().
void judgeRouteTimer(Bench& bench, HostKind kind, CommandKind direction);

/// Whether mapping a buffer of this size moves no data, judged by its time beside that of a real copy.
bool mappingIsFree(Bench& bench, std::size_t bytes);

} // namespace clgauge
