#include "model/pci_address.h"

#include <fmt/core.h>

namespace clgauge {
namespace {

// Some drivers answer with zeros, which tell no two devices apart.
std::string unlessZero(const std::string& text) {
    return text.find_first_of("123456789abcdefABCDEF") == std::string::npos ? "" : text;
}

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

} // namespace

std::string PciAddress::text() const {
    return place.empty() ? "" : fmt::format("{}:{}", domain.empty() ? "0000" : domain, place);
}

PciAddress pciAddressOf(const Device& device) {
    const PciAddress address = statedAddress(device.properties);
    return unlessZero(address.text()).empty() ? PciAddress{} : address;
}

PciVendor pciVendorOf(const Device& device) {
    return PciVendor{numberOf(device.properties, "CL_DEVICE_VENDOR_ID").value_or(0)};
}

std::string uuidOf(const Device& device) {
    return unlessZero(textOf(device.properties, "CL_DEVICE_UUID_KHR"));
}

} // namespace clgauge
