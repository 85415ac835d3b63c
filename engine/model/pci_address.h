#pragma once

#include "model/device.h"

#include <cstdint>
#include <string>

namespace clgauge {

struct PciAddress {
    std::string domain; ///< Empty where the driver does not tell it.
    std::string place;  ///< Bus, device and function. Empty where there is no address.

    /// As Linux writes it: "0000:c1:00.0".
    std::string text() const;
};

PciAddress pciAddressOf(const Device& device);

enum class PciVendor : std::uint64_t { Amd = 0x1002, Nvidia = 0x10de };

/// Any other vendor's number, too.
PciVendor pciVendorOf(const Device& device);

/// Empty where the driver gives none, or only zeros.
std::string uuidOf(const Device& device);

} // namespace clgauge
