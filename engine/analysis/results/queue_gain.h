#pragma once

#include "model/run.h"
#include "rules/statistics.h"

#include <optional>
#include <string>
#include <vector>

namespace clgauge {

enum class Effect { Faster, None, Slower, Unclear };

/// What a queue mode does for a benchmark.
struct QueueGain {
    const Result* result = nullptr; ///< The mode's headline, of any status.
    /// How many times as fast as on one in-order queue. Unset without a figure or a reference.
    std::optional<Estimate> gain;
    bool paired = false; ///< Each sample was timed beside its reference, so drift cancels.
    Effect effect = Effect::Unclear;
};

/// Each measured mode, the simplest first.
std::vector<QueueGain> queueGains(const Run& run, const Device& device, const std::string& benchmark);

/// How many commands the timestamps show running at once while any runs: 1 for one after another.
/// It proves no gain, since a driver may count a command as running while it waits for a core.
std::optional<double> timestampOverlap(const Result& result);

/// The median of the in-order batches that were timed in turns with its samples.
std::optional<double> pairedBaselineOf(const Result& result);

/// "1.82× the 956 MOP/s in order beside it"; empty for a result without such a baseline.
std::string formatPairing(const Run& run, const Result& result);

/// "7.41× (7.38 to 7.45)".
std::string formatGain(const Estimate& gain);

} // namespace clgauge
