#pragma once

#include "analysis/timeline/command_trace.h"
#include "analysis/timeline/timeline.h"
#include "model/recording.h"

namespace clgauge {

/// Lanes for the host's threads and for the queues. Its commands are Recording::commands, under the same
/// indices, and then Recording::calls.
CommandTrace traceOf(const Recording& recording);

/// One track of that trace, or none. For any thread.
Timeline timelineOf(const Recording& recording, bool stackWaiting = false);

/// Forty commands from the middle, for a page that cannot be zoomed. No track where there are hardly more.
Timeline closeUpOf(const Recording& recording);

} // namespace clgauge
