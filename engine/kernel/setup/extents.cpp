#include "kernel/setup/extents.h"

#include "kernel/setup/setup_sizes.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

// An x parts them where it follows a whole operand, so that a name may have one, as in "nx x ny".
std::vector<std::string_view> partsOfExtents(std::string_view text, const Quantities& quantities) {
    std::vector<std::string_view> parts;
    std::size_t start = 0;
    bool afterOperand = false;
    for (std::size_t at = 0; at < text.size();) {
        std::size_t name = 0;
        for (const auto& quantity : quantities) {
            if (!afterOperand && text.substr(at).starts_with(quantity.first))
                name = std::max(name, quantity.first.size());
        }
        if (text[at] == ',' || (afterOperand && (text[at] == 'x' || text[at] == 'X'))) {
            parts.push_back(text.substr(start, at - start));
            start = at + 1;
            afterOperand = false;
        } else if (text[at] != ' ') {
            afterOperand = name > 0 || isDigit(text[at]) || text[at] == ')';
        }
        at += std::max<std::size_t>(name, 1);
    }
    parts.push_back(text.substr(start));
    return parts;
}

} // namespace

std::vector<std::size_t> imageExtentsIn(std::string_view text, const Quantities& quantities) {
    return mapped(partsOfExtents(text, quantities),
                  [&](std::string_view part) { return evaluateCount(part, quantities); });
}

std::vector<std::size_t> globalOffsetOf(const KernelSetup& setup, std::size_t combination) {
    const std::vector<std::size_t> global = globalSizeOf(setup, combination);
    if (trimmed(setup.offset).empty())
        return std::vector<std::size_t>(global.size());
    try {
        const Quantities macros = macroQuantities(setup, combination);
        const std::vector<std::string_view> parts = partsOfExtents(setup.offset, macros);
        if (parts.size() != global.size())
            throw InputError(fmt::format("It has {}, but the global size has {}.",
                                         formatCount(parts.size(), "dimension"), global.size()));
        return mapped(parts, [&](std::string_view part) {
            constexpr double most = 0x1p32;
            const double offset = evaluateWhole(part, macros);
            if (offset < 0 || offset > most)
                throw InputError(fmt::format("\"{}\" should be from 0 to {:.0f}.", trimmed(part), most));
            return static_cast<std::size_t>(offset);
        });
    } catch (const InputError& error) {
        throw InputError(fmt::format("Cannot use the global offset \"{}\". {}", setup.offset, error.what()));
    }
}

std::string rangeTextOf(const KernelSetup& setup) {
    return trimmed(setup.offset).empty() ? setup.global
                                         : fmt::format("{} from {}", setup.global, trimmed(setup.offset));
}

} // namespace clgauge
