#include "supervisor/discovery/device_identity.h"

#include "model/device_name.h"
#include "model/pci_address.h"
#include "text/digest.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace clgauge {
namespace {

bool mayShareAddress(const Device& first, const Device& second) {
    const PciAddress a = pciAddressOf(first);
    const PciAddress b = pciAddressOf(second);
    if (a.place.empty() || a.place != b.place)
        return false;
    if (!a.domain.empty() && !b.domain.empty())
        return a.domain == b.domain;
    return numberOf(first.properties, "CL_DEVICE_VENDOR_ID") ==
           numberOf(second.properties, "CL_DEVICE_VENDOR_ID");
}

// Whether no other device of the candidate's platform could be at the device's address.
bool isOnlyMatch(const Run& run, const Device& candidate, const Device& device) {
    return std::none_of(run.devices.begin(), run.devices.end(), [&](const Device& other) {
        return &other != &candidate && other.platform == candidate.platform && mayShareAddress(other, device);
    });
}

bool sameHardware(const Run& run, const Device& first, const Device& second) {
    const bool onePlatform = first.platform == second.platform;
    // Some drivers make the UUID from the model alone, so a platform's own addresses overrule it.
    if (onePlatform && pciAddressOf(first).text() != pciAddressOf(second).text())
        return false;
    if (!uuidOf(first).empty() && !uuidOf(second).empty())
        return uuidOf(first) == uuidOf(second);
    // Partitions of a card share its address, and so do cards whose domain is left out or given as zero. An
    // address therefore proves something only where each platform has it once.
    return !onePlatform && mayShareAddress(first, second) && isOnlyMatch(run, first, second) &&
           isOnlyMatch(run, second, first);
}

} // namespace

void identifyDevices(Run& run) {
    std::map<std::string, int> seen;
    for (auto device = run.devices.begin(); device != run.devices.end(); ++device) {
        std::string hardware = uuidOf(*device).empty() ? pciAddressOf(*device).text() : uuidOf(*device);
        if (hardware.empty())
            hardware = reportedName(device->properties);
        // The first field is the host's label, empty for this machine. The platform's name stands for the
        // driver, because a library's file name often holds its version.
        const std::string key =
            fmt::format("{}\n{}\n{}", device->host, platformOf(run, *device).name, hardware);
        device->id = digestOf(fmt::format("{}\n{}", key, seen[key]++));
        for (auto earlier = run.devices.begin(); earlier != device && device->duplicateOf.empty();
             ++earlier) {
            if (sameHardware(run, *earlier, *device))
                device->duplicateOf = earlier->id;
        }
    }
}

} // namespace clgauge
