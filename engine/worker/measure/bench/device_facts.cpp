#include "worker/measure/bench/device_facts.h"

#include "rules/peak.h"

#include <CL/cl.h>

#include <algorithm>
#include <utility>

namespace clgauge {

DeviceFacts::DeviceFacts(Platform platform, Device device)
    : platform_(std::move(platform)), device_(std::move(device)) {}

std::uint64_t DeviceFacts::number(std::string_view name, std::uint64_t otherwise) const {
    return numberOf(properties(), name).value_or(otherwise);
}

bool DeviceFacts::has(std::string_view extension) const {
    return hasExtension(properties(), extension);
}

bool DeviceFacts::advertises(std::uint64_t queueProperty) const {
    return (number("CL_DEVICE_QUEUE_PROPERTIES") & queueProperty) != 0;
}

OpenClVersion DeviceFacts::version() const {
    return std::min(
        parseOpenClVersion(textOf(platformProperties(), "CL_PLATFORM_VERSION")).value_or(OpenClVersion{}),
        parseOpenClVersion(textOf(properties(), "CL_DEVICE_VERSION")).value_or(OpenClVersion{}));
}

bool DeviceFacts::isCpu() const {
    return (number("CL_DEVICE_TYPE", CL_DEVICE_TYPE_CPU) & CL_DEVICE_TYPE_CPU) != 0;
}

bool DeviceFacts::isGpu() const {
    return !isCpu() || (number("CL_DEVICE_TYPE", CL_DEVICE_TYPE_GPU) & CL_DEVICE_TYPE_GPU) != 0;
}

std::size_t DeviceFacts::computeUnits() const {
    return static_cast<std::size_t>(
        std::clamp<std::uint64_t>(number("CL_DEVICE_MAX_COMPUTE_UNITS", 64), 1, 1024));
}

// The reported size is only a hint: an H100 says 4 MiB and has 50 MB.
std::uint64_t DeviceFacts::beyondCache() const {
    return std::max<std::uint64_t>(256 << 20, 8 * number("CL_DEVICE_GLOBAL_MEM_CACHE_SIZE"));
}

bool DeviceFacts::sharesHostMemory() const {
    return !isGpu() || flagOf(properties(), "CL_DEVICE_HOST_UNIFIED_MEMORY") == true ||
           flagOf(properties(), "CL_DEVICE_INTEGRATED_MEMORY_NV") == true;
}

std::uint64_t DeviceFacts::nvidiaCapability() const {
    return nvidiaCapabilityOf(device_);
}

} // namespace clgauge
