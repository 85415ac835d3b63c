#include "worker/user/cold_start.h"

#include "embedded/evict_cl.h"
#include "worker/measure/bench/checking.h"

#include <algorithm>

namespace clgauge {
namespace {

// The reported size is only a lower bound. An H100 says 4 MiB and has 50 MB, an MI300 has 256 MB behind the
// cache that it reports, and a CPU's driver gives one level of one group of cores.
std::uint64_t beyondEveryCache(const DeviceFacts& device) {
    constexpr std::uint64_t mebibyte = 1 << 20;
    const std::uint64_t unreported =
        device.isCpu() ? std::max<std::uint64_t>(128, 16 * device.computeUnits()) * mebibyte : 512 * mebibyte;
    return std::max(unreported, 4 * device.number("CL_DEVICE_GLOBAL_MEM_CACHE_SIZE"));
}

// Buffers that leave less room than the least are too large for any cache themselves.
std::size_t bytesToEvictWith(const DeviceFacts& device, std::uint64_t room) {
    constexpr std::uint64_t least = 1 << 20;
    return static_cast<std::size_t>(std::min(bytesOfColdStart(device), std::max(room, least)) / 32 * 32);
}

} // namespace

bool canStartCold(const DeviceFacts& device) {
    return device.isCpu() != device.isGpu();
}

std::uint64_t bytesOfColdStart(const DeviceFacts& device) {
    constexpr std::uint64_t most = std::uint64_t{2} << 30;
    return std::min(
        {beyondEveryCache(device), most, device.number("CL_DEVICE_MAX_MEM_ALLOC_SIZE", 128 << 20)});
}

ColdStart::ColdStart(Bench& bench, std::uint64_t room)
    : bench_(bench), tile_(bench.device().isCpu() ? 1 : 256), run_(bench.device().isCpu() ? 2048 : 16),
      // Filled, since untouched pages may all be one page, and a GPU may compress equal words.
      other_(filledBuffer(bench, bytesToEvictWith(bench.device(), room), Pattern::random())),
      sink_(bench.buffer(sizeof(cl_uint))),
      evict_(
          bench.kernel(embedded::evict_cl,
                       {{"TILE", static_cast<std::int64_t>(tile_)}, {"RUN", static_cast<std::int64_t>(run_)}},
                       "evict", other_, static_cast<cl_uint>(reads()), sink_)) {}

void ColdStart::emptyCaches() const {
    bench_.run(evict_, (reads() + tile_ * run_ - 1) / (tile_ * run_) * tile_);
}

} // namespace clgauge
