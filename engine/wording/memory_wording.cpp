#include "wording/memory_wording.h"

#include "text/figures.h"
#include "text/unknown_word.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace clgauge {

std::string formatMemoryCheck(const MemoryCheck& check) {
    if (check.badWords == 0)
        return formatBytes(check.checked) + " of memory kept every pattern";
    const bool one = check.badWords == 1;
    const std::string where = check.examples.empty()
                                  ? ""
                                  : fmt::format(", {}at {:#x}", one ? "" : "one ", check.examples[0].address);
    return fmt::format("{} {} in {} of memory did not keep what was written{}",
                       withThousands(std::to_string(check.badWords)), one ? "word" : "words",
                       formatBytes(check.checked), where);
}

std::vector<std::string> memoryCheckLines(const Device& device, const MemoryCheck& check) {
    // In the order of MemoryBound.
    constexpr std::array bounds{": all that was free, less a reserve for the screen",
                                ": a reserve was left, since nothing tells how much is free",
                                ": all that the host could spare", ": the driver refused more"};
    const auto stated = numberOf(device.properties, "CL_DEVICE_GLOBAL_MEM_SIZE");
    std::vector<std::string> lines{
        fmt::format("Allocated {}{}{}", formatBytes(check.allocated),
                    stated ? " of the stated " + formatBytes(*stated) : "",
                    isKnown(check.bound) ? bounds.at(static_cast<std::size_t>(check.bound)) : "")};
    constexpr std::size_t mostLines = 8;
    const std::size_t shown = std::min(check.examples.size(), mostLines);
    for (std::size_t index = 0; index < shown; ++index) {
        const BadWord& word = check.examples[index];
        lines.push_back(
            fmt::format("At {:#x}: wrote {:#010x}, read {:#010x}", word.address, word.written, word.read));
    }
    if (check.badWords > shown)
        lines.push_back(withThousands(std::to_string(check.badWords - shown)) + " more");
    return lines;
}

} // namespace clgauge
