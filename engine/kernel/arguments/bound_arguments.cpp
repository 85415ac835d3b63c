#include "kernel/arguments/bound_arguments.h"

#include "kernel/arguments/argument_binder.h"
#include "kernel/arguments/argument_matching.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {

std::vector<const BoundArgument*> BoundArguments::withFields() const {
    std::vector<const BoundArgument*> all;
    for (const BoundArgument& argument : list) {
        all.push_back(&argument);
        for (const auto* fields : {&argument.members, &argument.misnamed}) {
            for (const BoundArgument& field : *fields)
                all.push_back(&field);
        }
    }
    return all;
}

std::string contentsKeyOf(const BoundArgument& argument) {
    const BufferContents& contents = argument.contents;
    std::string key =
        fmt::format("{} {} {} {} {} {} {}\n", argument.text, argument.count, argument.elementBytes(),
                    static_cast<int>(contents.kind), contents.low, contents.high, contents.file);
    for (const BoundArgument& member : argument.members)
        key += fmt::format("{} {} {}", member.parameter.name, member.field->offsets.front(),
                           contentsKeyOf(member));
    return key;
}

BoundArguments bindArguments(const KernelSetup& setup, const BuiltKernel& kernel, std::size_t combination) {
    BoundArguments bound = matchArguments(setup, kernel);
    ArgumentBinder(setup, kernel.limits, bound, combination).bind();
    return bound;
}

std::size_t localBytesOf(const BoundArgument& argument, Quantities quantities, const LocalSize& local) {
    addRange(quantities, "local", local);
    // A length such as "local-1" comes to nothing at the smallest size, which no driver takes.
    const double count = std::clamp(evaluateWhole(argument.localLength, quantities), 1.0, 0x1p24);
    return static_cast<std::size_t>(count) * argument.elementBytes();
}

} // namespace clgauge
