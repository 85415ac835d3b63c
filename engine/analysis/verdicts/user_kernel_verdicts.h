#pragma once

#include "analysis/verdicts/verdicts.h"

#include <optional>
#include <string>
#include <vector>

namespace clgauge {

/// The verdicts on a user's kernel that hold for all queue modes. None for another benchmark. As with those
/// of verdict_topics.h, the caller fills in the device and the benchmark.
std::vector<Verdict> userKernelVerdicts(const Run& run, const Device& device, const std::string& benchmark);

/// What bounds the winner, with its registers and occupancy.
std::optional<Verdict> speedVerdict(const Run& run, const Device& device);

} // namespace clgauge
