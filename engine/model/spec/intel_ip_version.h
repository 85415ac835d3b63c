#pragma once

#include <cstdint>
#include <string>

namespace clgauge {

/// Intel's number for a GPU's design, such as 12.55.8 for an Arc A770.
struct IntelIpVersion {
    std::uint64_t architecture = 0;
    std::uint64_t release = 0;
    std::uint64_t revision = 0;
};

/// Reads CL_DEVICE_IP_VERSION_INTEL, which is no cl_version, in either of the ways that drivers pack it.
IntelIpVersion unpackIntelIpVersion(std::uint64_t packed);

std::string toString(const IntelIpVersion& version);

} // namespace clgauge
