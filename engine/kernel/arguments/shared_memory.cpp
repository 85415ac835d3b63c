#include "kernel/arguments/shared_memory.h"

#include "kernel/arguments/argument_notation.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace clgauge {
namespace {

ArgumentNotation notationOfSharer(const KernelSetup& setup, const BoundArgument& argument) {
    return argument.problem.empty() ? parseArgumentNotation(argument.typedIn(setup)) : ArgumentNotation{};
}

std::size_t positionOfShared(const KernelSetup& setup, const BoundArguments& bound,
                             const BoundArgument& sharer, const std::string& name) {
    const auto names = mapped(bound.list, [](const BoundArgument& one) { return one.parameter.name; });
    const std::size_t position = parseCount(name).value_or(placeIn(names, name));
    if (position >= names.size())
        throw InputError(fmt::format("There is no parameter \"{}\" whose memory it could share.", name));
    const BoundArgument& shared = bound.list[position];
    if (shared.null || notationOfSharer(setup, shared).sameAs)
        throw InputError(fmt::format("{} has no memory of its own to share.", name));
    if (sharer.image ? !shared.image || shared.image->type != sharer.image->type : !shared.isBuffer())
        throw InputError(fmt::format("It cannot be the same as {}, which is no {}.", name,
                                     sharer.image ? sharer.image->type->name : "buffer"));
    const auto clash = [](const KernelParameter& one, const KernelParameter& other) {
        return one.kind == ParameterKind::Constant && !other.readOnly;
    };
    if (clash(sharer.parameter, shared.parameter) || clash(shared.parameter, sharer.parameter))
        throw InputError(fmt::format(
            "It cannot be the same as {}: constant memory must not be written during a launch.", name));
    return position;
}

// All but what belongs to the parameter, or to what was typed for it.
void swapMemory(BoundArgument& one, BoundArgument& other) {
    std::swap(one, other);
    std::swap(one.parameter.name, other.parameter.name);
    std::swap(one.parameter.declared, other.parameter.declared);
    std::swap(one.parameter.kind, other.parameter.kind);
    std::swap(one.parameter.readOnly, other.parameter.readOnly);
    std::swap(one.given, other.given);
    std::swap(one.text, other.text);
}

} // namespace

void shareMemory(const KernelSetup& setup, BoundArguments& bound) {
    for (BoundArgument& sharer : bound.list) {
        const std::optional<std::string> name = notationOfSharer(setup, sharer).sameAs;
        try {
            if (name)
                sharer.sameAs = positionOfShared(setup, bound, sharer, *name);
        } catch (const InputError& error) {
            sharer.problem = error.what();
        }
    }
    for (std::size_t position = 0; position < bound.list.size(); ++position) {
        BoundArgument& sharer = bound.list[position];
        if (!sharer.sameAs || !bound.list[*sharer.sameAs].problem.empty())
            continue;
        const std::size_t from = *sharer.sameAs;
        BoundArgument& owner = bound.list[from];
        const auto inOwners = [&](std::size_t elements) {
            return (elements * sharer.elementBytes() + owner.elementBytes() - 1) / owner.elementBytes();
        };
        owner.reach = std::max(owner.reach, inOwners(sharer.reach));
        if (owner.usualCount && !owner.image && inOwners(sharer.count) > owner.count) {
            owner.count = inOwners(sharer.count);
            const std::size_t open = owner.text.find('[') + 1;
            owner.text.replace(open, owner.text.find(']') - open, std::to_string(owner.count));
        }
        owner.parameter.writeOnly = sharer.parameter.writeOnly = false;
        if (!owner.parameter.readOnly ||
            (sharer.parameter.readOnly && sharer.parameter.kind != ParameterKind::Constant))
            continue;
        swapMemory(owner, sharer);
        for (BoundArgument& other : bound.list) {
            if (other.sameAs == from)
                other.sameAs = position;
        }
    }
}

} // namespace clgauge
