#pragma once

#include "worker/measure/bench/bench.h"

#include <cstdint>
#include <span>
#include <vector>

namespace clgauge {

/// The host's side of a transfer.
class HostMemory {
public:
    /// Pinned memory is a mapped CL_MEM_ALLOC_HOST_PTR buffer, which a device can reach by itself. Ordinary
    /// memory has to be copied through one by the driver.
    HostMemory(Bench& bench, std::size_t bytes, bool pinned);
    ~HostMemory();
    HostMemory(const HostMemory&) = delete;
    HostMemory& operator=(const HostMemory&) = delete;

    std::span<std::uint32_t> words() const { return words_; }

private:
    Bench& bench_;
    std::vector<std::uint32_t> pageable_;
    Buffer pinned_;
    std::span<std::uint32_t> words_;
};

/// Maps a whole buffer and waits until it is there.
std::span<std::uint32_t> mapNow(Bench& bench, const Buffer& buffer, cl_map_flags flags);

/// Unmaps and waits. An error is left for later commands to meet, so destructors may call this.
void unmapQuietly(Bench& bench, const Buffer& buffer, void* host) noexcept;

} // namespace clgauge
