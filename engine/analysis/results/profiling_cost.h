#pragma once

#include "model/run.h"
#include "rules/result_selection.h"
#include "rules/statistics.h"

#include <optional>

namespace clgauge {

/// A launch with profiling beside one without. It points into its run.
struct ProfilingCost {
    const Result* with = nullptr;
    const Result* without = nullptr;
    Estimate added;

    /// Most pairs of samples can point one way, and the two medians the other.
    bool clear() const { return added.interval.low > 0 && with->value > without->value; }
};

/// For a row of Role::ProfilingCost or Role::RoundTrip that has both figures.
std::optional<ProfilingCost> profilingCostOf(const Run& run, const Device& device, const RowKey& row);

} // namespace clgauge
