#include "supervisor/device_identity.h"

#include <fmt/core.h>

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

std::string pciAddressOf(const Device& device) {
    for (const char* name : {"CL_DEVICE_PCI_BUS_INFO_KHR", "CL_DEVICE_TOPOLOGY_AMD"}) {
        const std::string text = textOf(device.properties, name);
        if (!text.empty())
            return unlessZero(text.substr(text.rfind(' ') + 1));
    }
    const auto bus = numberOf(device.properties, "CL_DEVICE_PCI_BUS_ID_NV");
    const auto slot = numberOf(device.properties, "CL_DEVICE_PCI_SLOT_ID_NV");
    if (!bus || !slot)
        return {};
    const std::uint64_t domain = numberOf(device.properties, "CL_DEVICE_PCI_DOMAIN_ID_NV").value_or(0);
    return unlessZero(fmt::format("{:04x}:{:02x}:{:02x}.0", domain, *bus, *slot));
}

// Partitions of one card share its PCI address, so the UUIDs decide where both devices have one.
bool sameHardware(const Device& first, const Device& second) {
    if (!uuidOf(first).empty() && !uuidOf(second).empty())
        return uuidOf(first) == uuidOf(second);
    return !pciAddressOf(first).empty() && pciAddressOf(first) == pciAddressOf(second);
}

// FNV-1a. Stored runs hold these digests, so the function must stay as it is.
std::string digest(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char character : text)
        hash = (hash ^ static_cast<unsigned char>(character)) * 0x100000001b3;
    return fmt::format("{:016x}", hash);
}

} // namespace

void identifyDevices(Run& run) {
    std::map<std::string, int> seen;
    for (auto device = run.devices.begin(); device != run.devices.end(); ++device) {
        std::string hardware = uuidOf(*device).empty() ? pciAddressOf(*device) : uuidOf(*device);
        if (hardware.empty())
            hardware = device->name;
        // The first field is the host's label, empty for this machine. The platform's name stands for the
        // driver, because a library's file name often holds its version.
        const std::string key =
            fmt::format("{}\n{}\n{}", device->host, platformOf(run, *device).name, hardware);
        device->id = digest(fmt::format("{}\n{}", key, seen[key]++));
        for (auto earlier = run.devices.begin(); earlier != device && device->duplicateOf.empty();
             ++earlier) {
            if (sameHardware(*earlier, *device))
                device->duplicateOf = earlier->id;
        }
    }
}

} // namespace clgauge
