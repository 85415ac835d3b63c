#include "rules/device_colours.h"

#include "rules/cpu_share.h"
#include "rules/hues.h"
#include "rules/result_selection.h"
#include "text/lists.h"

#include <array>
#include <cstdint>
#include <set>

namespace clgauge {
namespace {

struct VendorHue {
    std::uint64_t id;
    std::size_t hue;
};

// AMD, NVIDIA, Apple and Intel.
constexpr auto vendorHues = std::to_array<VendorHue>(
    {{0x1002, orangeHue}, {0x10de, greenHue}, {0x1027f00, pinkHue}, {0x8086, purpleHue}});

std::size_t wantedHue(const Device& device) {
    if (isCpuDevice(device))
        return blueHue;
    const auto id = numberOf(device.properties, "CL_DEVICE_VENDOR_ID");
    const VendorHue* vendor = firstWhere(vendorHues, [&](const VendorHue& each) { return each.id == id; });
    return vendor != nullptr ? vendor->hue : blueHue;
}

} // namespace

std::size_t deviceColour(const Run& run, const Device& device) {
    // A fleet has more devices than there are hues, and most of them alike.
    if (run.devices.size() > hueCount)
        return indexOf(run, device);
    return distinctColours(mapped(run.devices, wantedHue)).at(indexOf(run, device));
}

std::vector<std::size_t> distinctColours(std::vector<std::size_t> wanted) {
    const std::set<std::size_t> reserved(wanted.begin(), wanted.end());
    std::set<std::size_t> given;
    std::size_t next = 0;
    for (std::size_t& colour : wanted) {
        if (given.insert(colour).second)
            continue;
        while (reserved.contains(next))
            ++next;
        colour = next++;
    }
    return wanted;
}

} // namespace clgauge
