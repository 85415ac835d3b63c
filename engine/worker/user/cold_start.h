#pragma once

#include "worker/measure/bench/bench.h"

#include <cstdint>

namespace clgauge {

/// Whether the device has caches to empty. A simulator has none, and would take hours.
bool canStartCold(const DeviceFacts& device);

/// The memory that a ColdStart takes where there is room.
std::uint64_t bytesOfColdStart(const DeviceFacts& device);

/// Empties the device's caches of a kernel's buffers. Other data is read and not written, or the launch
/// would have to wait while that is written back.
class ColdStart {
public:
    /// `room` is the memory that those buffers leave. Throws cl::Error.
    ColdStart(Bench& bench, std::uint64_t room);

    void emptyCaches() const;

private:
    std::size_t reads() const { return other_.bytes / 32; }

    Bench& bench_;
    std::size_t tile_;
    std::size_t run_;
    Buffer other_;
    Buffer sink_;
    cl::Kernel evict_;
};

} // namespace clgauge
