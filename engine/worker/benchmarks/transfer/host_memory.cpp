#include "worker/benchmarks/transfer/host_memory.h"

namespace clgauge {

HostMemory::HostMemory(Bench& bench, std::size_t bytes, bool pinned) : bench_(bench) {
    if (pinned) {
        pinned_ = bench.buffer(bytes, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR);
        words_ = mapNow(bench, pinned_, CL_MAP_READ | CL_MAP_WRITE);
    } else {
        pageable_.resize(bytes / sizeof(std::uint32_t));
        words_ = pageable_;
    }
}

HostMemory::~HostMemory() {
    if (pinned_.memory)
        unmapQuietly(bench_, pinned_, words_.data());
}

std::span<std::uint32_t> mapNow(Bench& bench, const Buffer& buffer, cl_map_flags flags) {
    void* host = nullptr;
    bench.service().map(buffer.get(), flags, buffer.bytes, host);
    bench.service().finish();
    return {static_cast<std::uint32_t*>(host), buffer.words()};
}

void unmapQuietly(Bench& bench, const Buffer& buffer, void* host) noexcept {
    if (cl::driverLost)
        return;
    try {
        bench.service().unmap(buffer.get(), host);
        bench.service().finish();
    } catch (const cl::Error&) {
        bench.spoil();
    }
}

} // namespace clgauge
