#include "worker/user/argument_shelf.h"

#include "model/names.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {

ArgumentShelf::Key ArgumentShelf::keyOf(const BoundArgument& argument) {
    const KernelParameter& parameter = argument.parameter;
    return {parameter.name, fmt::format("{} {} {} {}", nameOf(parameter.kind), parameter.readOnly,
                                        parameter.writeOnly, contentsKeyOf(argument))};
}

void ArgumentShelf::dropUnused(const BoundArgument& argument) {
    // A macro may change a buffer's type among a few, and filling it anew takes longer than screening does.
    constexpr std::size_t roomForVariants = std::size_t{128} << 20;
    constexpr std::size_t mostVariants = 4;
    const auto idle = [&](const auto& entry) {
        return entry.first.second.first == argument.parameter.name && entry.second.use_count() == 1;
    };
    const auto variants = static_cast<std::size_t>(std::ranges::count_if(kept_, idle)) + 1;
    if (variants > mostVariants || argument.count == 0 ||
        variants * argument.count * argument.type.bytes() > roomForVariants)
        std::erase_if(kept_, idle);
}

} // namespace clgauge
