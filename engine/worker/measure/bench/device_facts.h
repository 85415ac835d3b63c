#pragma once

#include "model/device.h"
#include "model/spec/opencl_version.h"

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace clgauge {

/// What discovery learnt of a device, with a safe value in place of each answer that is missing or
/// implausible.
class DeviceFacts {
public:
    DeviceFacts(Platform platform, Device device);

    const Properties& properties() const { return device_.properties; }
    const Properties& platformProperties() const { return platform_.properties; }
    std::uint64_t number(std::string_view name, std::uint64_t otherwise = 0) const;
    bool has(std::string_view extension) const;
    bool advertises(std::uint64_t queueProperty) const;

    /// The lower of the platform's and the device's.
    OpenClVersion version() const;

    /// These only choose which kernel shapes are worth trying. A simulator claims to be both.
    bool isCpu() const;
    bool isGpu() const;

    std::size_t computeUnits() const;

    /// Bytes of which no cache holds a share that counts.
    std::uint64_t beyondCache() const;
    bool sharesHostMemory() const;

    /// 90 for compute capability 9.0; zero for other vendors.
    std::uint64_t nvidiaCapability() const;

private:
    Platform platform_;
    Device device_;
};

} // namespace clgauge
