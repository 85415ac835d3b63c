#include "model/json/released_devices.h"

#include "model/device_name.h"
#include "model/spec/intel_ip_version.h"

namespace clgauge {

void rereadAnswers(Device& device) {
    if (device.name == reportedName(device.properties))
        device.name = ownersName(device.properties);
    constexpr const char* intelIp = "CL_DEVICE_IP_VERSION_INTEL";
    if (const auto packed = numberOf(device.properties, intelIp))
        device.properties[intelIp].text = toString(unpackIntelIpVersion(*packed));
}

} // namespace clgauge
