#include "model/spec/intel_ip_version.h"

#include <fmt/core.h>

namespace clgauge {

IntelIpVersion unpackIntelIpVersion(std::uint64_t packed) {
    // Release 22.43 packs 16, 8 and 8 bits, which leaves the later packing's architecture zero.
    if (packed >> 22U == 0)
        return {packed >> 16U, (packed >> 8U) & 0xFFU, packed & 0xFFU};
    return {packed >> 22U, (packed >> 14U) & 0xFFU, packed & 0x3FU};
}

std::string toString(const IntelIpVersion& version) {
    return fmt::format("{}.{}.{}", version.architecture, version.release, version.revision);
}

} // namespace clgauge
