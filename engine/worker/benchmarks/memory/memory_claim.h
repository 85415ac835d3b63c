#pragma once

#include "model/health.h"
#include "worker/measure/bench/bench.h"

#include <cstdint>
#include <functional>
#include <vector>

namespace clgauge::benchmarks {

/// The size of each claimed buffer is a multiple of this.
inline constexpr std::size_t claimGrain = 256 << 10;

struct MemoryClaim {
    std::vector<Buffer> buffers;
    MemoryCheck sizes; ///< Without bad words.
};

/// Takes nearly all of the device's free memory, and leaves the screen and the host what they need. `write`
/// must fill a buffer and wait: until then a driver has only promised it. Throws cl::Error.
MemoryClaim claimFreeMemory(Bench& bench, const std::function<void(const Buffer&)>& write);

} // namespace clgauge::benchmarks
