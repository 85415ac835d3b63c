#include "supervisor/discovery/device_identity.h"

#include "model/device_name.h"
#include "text/digest.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace clgauge {
namespace {

// Some drivers answer with zeros, which tell no two devices apart.
std::string unlessZero(const std::string& text) {
    return text.find_first_of("123456789abcdefABCDEF") == std::string::npos ? "" : text;
}

std::string uuidOf(const Device& device) {
    return unlessZero(textOf(device.properties, "CL_DEVICE_UUID_KHR"));
}

struct PciAddress {
    std::string domain; ///< Empty where the driver does not tell it.
    std::string place;  ///< Bus, device and function. Empty where there is no address.

    std::string text() const {
        return place.empty() ? "" : fmt::format("{}:{}", domain.empty() ? "0000" : domain, place);
    }
};

PciAddress statedAddress(const Properties& properties) {
    for (const char* name : {"CL_DEVICE_PCI_BUS_INFO_KHR", "CL_DEVICE_TOPOLOGY_AMD"}) {
        const std::string text = textOf(properties, name);
        const std::size_t colon = text.find(':');
        if (colon != text.rfind(':'))
            return {text.substr(0, colon), text.substr(colon + 1)};
        if (!text.empty())
            return {"", text};
    }
    const auto bus = numberOf(properties, "CL_DEVICE_PCI_BUS_ID_NV");
    const auto slot = numberOf(properties, "CL_DEVICE_PCI_SLOT_ID_NV");
    const auto domain = numberOf(properties, "CL_DEVICE_PCI_DOMAIN_ID_NV");
    if (!bus || !slot)
        return {};
    return {domain ? fmt::format("{:04x}", *domain) : "", fmt::format("{:02x}:{:02x}.0", *bus, *slot)};
}

PciAddress pciAddressOf(const Device& device) {
    const PciAddress address = statedAddress(device.properties);
    return unlessZero(address.text()).empty() ? PciAddress{} : address;
}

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
