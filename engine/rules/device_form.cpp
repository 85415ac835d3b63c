#include "rules/device_form.h"

#include "rules/cpu_share.h"
#include "text/lists.h"
#include "text/strings.h"

#include <algorithm>
#include <array>
#include <string>

namespace clgauge {
namespace {

/// In lower case and between spaces, with '#' for each number: "i7-9750H" gives " i# #h ".
std::string shapeOfName(std::string_view name) {
    std::string shape = " ";
    for (const char letter : lowerCase(name)) {
        const char next = isDigit(letter) ? '#' : isLetter(letter) ? letter : ' ';
        if (isLetter(next) || next != shape.back())
            shape += next;
    }
    return shape + ' ';
}

bool hasAnyPart(const std::string& text, std::string_view parts) {
    return std::ranges::any_of(split(parts, '|'),
                               [&](std::string_view part) { return text.find(part) != std::string::npos; });
}

// Many laptops' GPUs have the name of a card, so the processor must tell.
bool isLaptopProcessor(std::string_view name) {
    const std::string shape = shapeOfName(name);
    return !hasAnyPart(shape, " xeon | epyc ") &&
           hasAnyPart(shape, " #h | #hs | #hx| #hk | #hq | #mq | #u | #y | #p | #g# | #v | ryzen ai ");
}

struct NarrowCard {
    std::string_view names;
    unsigned lanes;
};

// A card that is missing here is judged by the lanes that it claims itself.
constexpr auto narrowCards = std::to_array<NarrowCard>({
    {"gt 1030|rx 6400|rx 6500|pro w6400", 4},
    {"gt 710|gt 730|rtx 3050|rtx 4060|rtx 5050|rtx 5060|rtx a400|rtx a1000|rtx 2000|rx 460|rx 550|rx 560 |rx "
     "5300|"
     "rx 6600|rx 6650|rx 7600|rx 7650|pro w5500|pro w6600|pro w7500|pro w7600|a310|a380|b570|b580|pro "
     "b50|pro b60",
     8},
});

} // namespace

DeviceForm formOf(const Run& run, const Device& device) {
    if (isCpuDevice(device))
        return std::ranges::any_of(device.cores, &CoreGroup::virtualised) ? DeviceForm::Virtual
                                                                          : DeviceForm::Processor;
    if (flagOf(device.properties, "CL_DEVICE_HOST_UNIFIED_MEMORY") == true ||
        flagOf(device.properties, "CL_DEVICE_INTEGRATED_MEMORY_NV") == true)
        return DeviceForm::Integrated;
    const std::string shape = shapeOfName(device.name);
    // NVIDIA's slices are named like "GRID A100D-40C" and "NVIDIA A10-4Q".
    if (hasAnyPart(shape, " grid | mxgpu ") ||
        (device.name.find('-') != std::string::npos && (shape.ends_with(" #q ") || shape.ends_with(" #c "))))
        return DeviceForm::Virtual;
    // AMD's driver does not always say that an APU shares the host's memory.
    if (hasAnyPart(shape, " radeon graphics | radeon tm graphics | vega # graphics | radeon #m | radeon #s "))
        return DeviceForm::Integrated;
    const Host* host = findHost(run, device.host);
    const bool laptop = hasAnyPart(shape, " laptop | mobile | max q design | mx#|#m |#mx | rx #s ") ||
                        isLaptopProcessor(host ? host->processor : run.environment.processor);
    return laptop ? DeviceForm::Laptop : DeviceForm::Card;
}

std::optional<unsigned> wiredLanesOf(const Device& device) {
    const std::string name = lowerCase(device.name) + ' ';
    const NarrowCard* card =
        firstWhere(narrowCards, [&](const NarrowCard& one) { return hasAnyPart(name, one.names); });
    return card ? std::optional(card->lanes) : std::nullopt;
}

} // namespace clgauge
