#pragma once

#include "model/result.h"

#include <optional>

namespace clgauge {

/// Where a batch's time goes, as shares of that from its first command's start to its last one's end. Each is
/// the median over the samples.
struct PipelineProfile {
    double uploads = 0; ///< In which at least one is running.
    double kernels = 0;
    double downloads = 0;
    double anything = 0;
    double enqueuing = 0; ///< Until the host has enqueued the last command. Zero without QUEUED timestamps.
};

/// Nothing for a result without events.
std::optional<PipelineProfile> profileOfPipeline(const Result& result);

} // namespace clgauge
