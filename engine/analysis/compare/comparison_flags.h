#pragma once

#include "analysis/compare/measurement.h"
#include "analysis/results/figure_rows.h"

namespace clgauge {

struct Mismatch {
    std::vector<Flag> flags;
    bool comparable = true;
    bool sameWork = true; ///< Nothing that was asked of the two rules out a ratio, though what they did may.
    bool otherMachine = false; ///< One model of device in two machines, and the figure depends on the host.
    bool otherCores = false;   ///< A processor was restricted, and not alike on both sides.
};

/// Whether the figure says as much of the host's processor and bus as of the device.
bool dependsOnHost(const Measurement& side);

/// How two figures of one benchmark and queue mode differ in what was measured, and how.
Mismatch mismatchOf(const Measurement& baseline, const Measurement& other);

} // namespace clgauge
