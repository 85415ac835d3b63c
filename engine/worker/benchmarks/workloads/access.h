#pragma once

#include "worker/measure/bench/bench.h"

#include <cstddef>

namespace clgauge {

/// How work-items walk through a buffer: each takes `run` vectors of `width` words that lie `tile` apart
/// (FIRST in prelude.cl).
struct Access {
    std::size_t width;
    std::size_t tile;
    std::size_t run;

    static Access interleaved(std::size_t run, std::size_t width = 4) { return {width, 256, run}; }
    static Access contiguous(std::size_t run, std::size_t width = 16) { return {width, 1, run}; }

    /// The least that a launch can cover.
    std::size_t blockBytes() const { return 4 * width * tile * run; }
    std::size_t itemsFor(std::size_t bytes) const { return bytes / (4 * width * run); }

    Defines defines(Defines more = {}) const;
    Parameters parameters() const;
};

} // namespace clgauge
