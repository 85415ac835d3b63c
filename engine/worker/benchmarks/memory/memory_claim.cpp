#include "worker/benchmarks/memory/memory_claim.h"

#include "system/machine/spare_memory.h"

#include <CL/cl_ext.h>

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

namespace clgauge::benchmarks {
namespace {

// Even a slow device writes this much well within a desktop's watchdog.
constexpr std::uint64_t largestClaimedBuffer = 256 << 20;
constexpr std::uint64_t screenReserve = 256 << 20;
constexpr std::uint64_t largestReserve = 1 << 30;

std::optional<std::uint64_t> freeOnDevice(Bench& bench) {
    if (const auto bySensor = bench.freeMemory())
        return bySensor;
    std::array<std::size_t, 2> kibibytes{};
    if (!bench.device().has("cl_amd_device_attribute_query") ||
        cl::api.clGetDeviceInfo(bench.context().device(), CL_DEVICE_GLOBAL_FREE_MEMORY_AMD, sizeof kibibytes,
                                kibibytes.data(), nullptr) != CL_SUCCESS)
        return std::nullopt;
    return std::uint64_t{kibibytes[0]} * 1024;
}

/// What is left of `spare` bytes for the screen and for the driver itself.
std::uint64_t reserveOf(std::uint64_t spare) {
    return std::min(std::clamp(spare / 16, screenReserve, largestReserve), spare / 4);
}

struct ClaimBudget {
    std::uint64_t bytes = 0;
    MemoryBound bound = MemoryBound::Stated;
};

// Allocating until the driver refuses would be no limit: most move other programs' memory to the host
// instead.
ClaimBudget budgetOnDevice(Bench& bench) {
    const std::uint64_t stated = bench.device().number("CL_DEVICE_GLOBAL_MEM_SIZE", largestClaimedBuffer);
    if (bench.device().sharesHostMemory())
        return {stated - reserveOf(stated)};
    if (const auto unused = freeOnDevice(bench)) {
        const std::uint64_t spare = std::min(*unused, stated);
        return {spare - reserveOf(spare), MemoryBound::Free};
    }
    return {stated - std::min(stated / 4, 2 * largestReserve)};
}

bool refusesMemory(const cl::Error& error) {
    return !cl::driverLost &&
           (error.code() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.code() == CL_INVALID_BUFFER_SIZE ||
            error.code() == CL_OUT_OF_RESOURCES || error.code() == CL_OUT_OF_HOST_MEMORY);
}

// Nothing is left for anybody else once the driver has refused.
void giveBackReserve(MemoryClaim& claim) {
    const std::uint64_t kept = claim.sizes.allocated - reserveOf(claim.sizes.allocated);
    for (; claim.sizes.checked > kept && claim.buffers.size() > 1; claim.buffers.pop_back())
        claim.sizes.checked -= claim.buffers.back().bytes;
}

} // namespace

MemoryClaim claimFreeMemory(Bench& bench, const std::function<void(const Buffer&)>& write) {
    const ClaimBudget budget = budgetOnDevice(bench);
    const std::uint64_t onHost = spareHostMemory();
    const std::uint64_t hostReserve = std::max(onHost / 8, std::min(onHost / 2, largestReserve));
    const bool shared = bench.device().sharesHostMemory();
    const std::uint64_t expected = shared ? std::min(budget.bytes, onHost - hostReserve) : budget.bytes;
    // The host's reserve holds a whole buffer, in case a driver keeps a copy there.
    std::uint64_t size = std::bit_floor(
        std::max<std::uint64_t>(std::min({expected / 16, hostReserve / 2, largestClaimedBuffer,
                                          bench.device().number("CL_DEVICE_MAX_MEM_ALLOC_SIZE", UINT64_MAX)}),
                                claimGrain));

    MemoryClaim claim{.sizes = {.bound = budget.bound}};
    std::uint64_t& held = claim.sizes.allocated;
    while (size >= claimGrain && held + claimGrain <= budget.bytes) {
        size = std::min(size, std::bit_floor(budget.bytes - held));
        // Asked each time, since other programs go on allocating too.
        if (spareHostMemory() < hostReserve + size || (shared && held + size > onHost - hostReserve)) {
            claim.sizes.bound = MemoryBound::Host;
            break;
        }
        try {
            const auto bytes = static_cast<std::size_t>(size);
            Buffer buffer{bench.context().buffer(bytes), bytes};
            write(buffer);
            claim.buffers.push_back(std::move(buffer));
            held += size;
        } catch (const cl::Error& error) {
            if (!refusesMemory(error) || (held == 0 && size == claimGrain))
                throw;
            bench.context().forgetMessages();
            size /= 2;
        }
    }
    claim.sizes.checked = held;
    if (size < claimGrain) {
        claim.sizes.bound = MemoryBound::Refusal;
        giveBackReserve(claim);
    }
    return claim;
}

} // namespace clgauge::benchmarks
