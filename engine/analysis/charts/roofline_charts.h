#pragma once

#include "analysis/plot/chart.h"
#include "model/run.h"

#include <optional>
#include <vector>

namespace clgauge {

/// A device's measured peaks, and the kernels that it ran under them.
struct Roof {
    const Result* compute = nullptr;
    const Result* memory = nullptr;
    std::vector<ChartPoint> kernels; ///< By rising intensity; labelled "Stencil, 65%".
    Interval reach;                  ///< The intensities that show its corner and its kernels.

    /// Its ends at these intensities, and its corner.
    std::vector<ChartPoint> outline(Interval across) const;
    /// A chart with nothing but the axes.
    Chart frame() const;
};

/// Nothing without a figure for compute.fp32 and for main memory.
std::optional<Roof> roofOf(const Run& run, const Device& device);

/// One for each device that has a roof. Without data, one empty chart, whose caption says why.
std::vector<Chart> rooflineCharts(const Run& run);

} // namespace clgauge
