#pragma once

#include "analysis/recording/recording_comparison.h"
#include "report/document/document.h"

namespace clgauge::doc {

/// For every medium; a terminal prints its body. It shows the program's arguments if the recording holds
/// them, so pass it through shareable() first.
Document recordingReport(const Recording& recording, Medium medium);
Document recordingReport(const RecordingComparison& comparison, Medium medium);

} // namespace clgauge::doc
