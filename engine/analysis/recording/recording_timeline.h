#pragma once

#include "analysis/timeline/timeline.h"
#include "model/recording.h"

namespace clgauge {

/// One track, with lanes for the host's threads and for the queues. Its events are Recording::commands, under
/// the same indices, and then Recording::calls. It points into the recording, which must outlive it.
Timeline timelineOf(const Recording& recording, bool stackWaiting = false);

} // namespace clgauge
