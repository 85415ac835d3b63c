#include "worker/user/cold_start.h"

#include "embedded/evict_cl.h"
#include "worker/measure/bench/checking.h"

#include <algorithm>
#include <utility>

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

// Other data is read and not written, or the launch would have to wait while that is written back.
class ColdStart final : public Workload {
public:
    ColdStart(Bench& bench, std::unique_ptr<Workload> workload, std::size_t bytes)
        : bench_(bench), workload_(std::move(workload)), tile_(bench.device().isCpu() ? 1 : 256),
          run_(bench.device().isCpu() ? 2048 : 16),
          // Filled, since untouched pages may all be one page, and a GPU may compress equal words.
          other_(filledBuffer(bench, bytes, Pattern::random())), sink_(bench.buffer(sizeof(cl_uint))),
          evict_(bench.kernel(
              embedded::evict_cl,
              {{"TILE", static_cast<std::int64_t>(tile_)}, {"RUN", static_cast<std::int64_t>(run_)}}, "evict",
              other_, static_cast<cl_uint>(reads()), sink_)) {}

    void useLocalSize(const LocalSize& size) override { workload_->useLocalSize(size); }
    std::vector<Command> commands() override { return workload_->commands(); }
    Work work() const override { return workload_->work(); }
    void verify() override { workload_->verify(); }

    void poison() override {
        workload_->poison();
        bench_.run(evict_, (reads() + tile_ * run_ - 1) / (tile_ * run_) * tile_);
    }

private:
    std::size_t reads() const { return other_.bytes / 32; }

    Bench& bench_;
    std::unique_ptr<Workload> workload_;
    std::size_t tile_;
    std::size_t run_;
    Buffer other_;
    Buffer sink_;
    cl::Kernel evict_;
};

} // namespace

bool canStartCold(const DeviceFacts& device) {
    return device.isCpu() != device.isGpu();
}

std::unique_ptr<Workload> startingCold(Bench& bench, std::unique_ptr<Workload> workload, std::uint64_t room) {
    // Buffers that leave less room than that are too large for any cache themselves.
    constexpr std::uint64_t least = 1 << 20;
    constexpr std::uint64_t most = std::uint64_t{2} << 30;
    const std::uint64_t bytes = std::min({beyondEveryCache(bench.device()), std::max(room, least), most,
                                          bench.device().number("CL_DEVICE_MAX_MEM_ALLOC_SIZE", 128 << 20)});
    return std::make_unique<ColdStart>(bench, std::move(workload), static_cast<std::size_t>(bytes / 32 * 32));
}

} // namespace clgauge
