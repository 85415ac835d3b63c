#pragma once

#include "system/sensors/sensor.h"

#include <array>
#include <string>

namespace clgauge {

/// Windows' name for an adapter, until the next start of the system.
struct AdapterLuid {
    std::uint32_t low = 0;
    std::uint32_t high = 0;
};

/// PCI bus, device and function.
using AdapterPlace = std::array<std::uint32_t, 3>;

/// For a driver that tells no LUID. Nothing unless exactly one adapter is there. `library` is gdi32.
std::optional<AdapterLuid> adapterAt(const std::string& library, const AdapterPlace& place);

/// Any vendor's GPU on Windows.
std::unique_ptr<Sensor> openD3dkmtSensor(const std::string& library, AdapterLuid luid);

} // namespace clgauge
