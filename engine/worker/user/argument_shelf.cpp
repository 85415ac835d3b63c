#include "worker/user/argument_shelf.h"

#include "model/names.h"

#include <fmt/core.h>

namespace clgauge {

ArgumentShelf::Key ArgumentShelf::keyOf(const BoundArgument& argument) {
    const KernelParameter& parameter = argument.parameter;
    return {parameter.name, fmt::format("{} {} {} {}", nameOf(parameter.kind), parameter.readOnly,
                                        parameter.writeOnly, contentsKeyOf(argument))};
}

void ArgumentShelf::dropUnused(const BoundArgument& argument) {
    std::erase_if(kept_, [&](const auto& entry) {
        return entry.first.second.first == argument.parameter.name && entry.second.use_count() == 1;
    });
}

} // namespace clgauge
