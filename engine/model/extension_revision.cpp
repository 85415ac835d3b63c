#include "model/extension_revision.h"

#include "text/strings.h"

#include <algorithm>
#include <string>
#include <variant>
#include <vector>

namespace clgauge {

std::optional<Revision> revisionOf(const Properties& device, std::string_view extension) {
    const auto found = device.find("CL_DEVICE_EXTENSIONS_WITH_VERSION");
    const auto* listed =
        found == device.end() ? nullptr : std::get_if<std::vector<std::string>>(&found->second.value);
    if (listed == nullptr)
        return std::nullopt;
    for (const std::string& member : *listed) {
        const auto words = split(member, ' ');
        if (words.size() < 2 || words.front() != extension)
            continue;
        const auto parts = split(words.back(), '.');
        Revision revision{};
        for (std::size_t at = 0; at < std::min(parts.size(), revision.size()); ++at)
            revision.at(at) = parseCount(parts[at]).value_or(0);
        return revision;
    }
    return std::nullopt;
}

} // namespace clgauge
