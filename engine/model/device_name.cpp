#include "model/device_name.h"

#include <fmt/core.h>

namespace clgauge {

std::string reportedName(const Properties& device) {
    const std::string name = textOf(device, "CL_DEVICE_NAME");
    return name.empty() ? "Unnamed device" : name;
}

std::string ownersName(const Properties& device) {
    std::string reported = reportedName(device);
    std::string board = textOf(device, "CL_DEVICE_BOARD_NAME_AMD");
    // "Device 738c" is the PCI id of a card that is newer than the system's list of names.
    if (board.empty() || board.starts_with("Device "))
        return reported;
    // Many integrated GPUs, and any card that libdrm does not know, are just "AMD Radeon Graphics".
    if (board.ends_with(" Graphics") && board.find_first_of("0123456789") == std::string::npos)
        return fmt::format("{} ({})", board, reported.substr(0, reported.find(':')));
    return board;
}

std::string_view modelName(const Device& device) {
    // The list of boards has "Radeon RX 7900 XTX" in some releases, and "AMD Radeon RX 7900 XTX" in others.
    constexpr std::string_view vendor = "AMD ";
    const std::string_view name = device.name;
    return name.starts_with(vendor) ? name.substr(vendor.size()) : name;
}

} // namespace clgauge
