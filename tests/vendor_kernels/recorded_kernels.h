#pragma once

#include "model/benchmark.h"
#include "model/device.h"
#include "model/result.h"

#include <compare>
#include <string>
#include <vector>

namespace clgauge::test {

/// What a driver is asked to build.
struct BuildRequest {
    std::string source;
    std::string options;

    auto operator<=>(const BuildRequest&) const = default;
};

/// One shape of one benchmark's kernel.
struct TimedKernel {
    std::string benchmark;
    BenchmarkGroup group;
    Parameters parameters;
    bool emulated = false;
    BuildRequest program;
    std::string name;
    Work perItem; ///< What the figure counts for one work-item, in a launch of one round.
};

struct RecordedKernels {
    std::vector<BuildRequest> programs; ///< Each once, with those that only fill and check buffers.
    std::vector<TimedKernel> timed;
};

/// Sets up every shape of every benchmark for a device with these answers, using the worker's own code on
/// entry points that only take notes. No driver here could build all of them.
RecordedKernels recordKernels(const Properties& device);

} // namespace clgauge::test
