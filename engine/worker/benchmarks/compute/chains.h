#pragma once

#include "worker/benchmarks/compute/arithmetic.h"
#include "worker/measure/trials/workload.h"

#include <string>

namespace clgauge {

struct ChainShape {
    std::string step; ///< A macro of chains.cl.
    std::size_t width;
    std::size_t chains;
    std::size_t unroll;
    std::string extension; ///< To enable, if any.
    std::string options;   ///< Of the build.
};

/// chains.cl in this shape. A vector of the shape must have from 4 to 64 bytes.
Variant chains(const Bench& bench, const Arithmetic& arithmetic, const ChainShape& shape);

} // namespace clgauge
