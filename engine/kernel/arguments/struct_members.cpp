#include "kernel/arguments/struct_members.h"

#include "kernel/arguments/struct_layout.h"
#include "kernel/code/kernel_code.h"
#include "kernel/code/source_text.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace clgauge {
namespace {

void placeMember(BoundArgument& member, FieldPlaces places) {
    member.type = places.type;
    member.parameter.type = toString(places.type);
    member.parameter.declared =
        member.parameter.type + (places.offsets.size() > 1 ? fmt::format("[{}]", places.offsets.size()) : "");
    member.field = FieldOfStruct{.offsets = std::move(places.offsets)};
}

// From ".gain" or "[2].place.x".
void placeByPath(BoundArgument& member, const BoundArgument& whole, std::string_view path) {
    if (whole.members.empty())
        throw InputError(
            fmt::format("The fields of {} cannot be set: {}.", whole.parameter.name,
                        hasKnownLayout(whole.parameter) && whole.parameter.kind != ParameterKind::Local
                            ? "it is not given as its own struct"
                        : whole.parameter.type.empty() && whole.parameter.kind != ParameterKind::Local
                            ? "the source does not show them"
                            : "it has none that take a value"));
    std::optional<std::size_t> element;
    if (path.starts_with('[')) {
        const std::size_t close = std::min(path.find(']'), path.size() - 1);
        element = parseCount(trimmed(path.substr(1, std::max<std::size_t>(close, 1) - 1)));
        if (!element || !whole.isBuffer())
            throw InputError(whole.isBuffer() ? "Its index should be a whole number."
                                              : "A struct that is passed by value takes no index.");
        path.remove_prefix(close + 1);
    }
    placeMember(member, placesOf(whole.parameter.fields, path.substr(path.starts_with('.') ? 1 : 0)));
    member.field->element = element;
}

} // namespace

void addMembers(BoundArgument& argument) {
    for (FieldPlaces& leaf : leavesOf(argument.parameter.fields)) {
        BoundArgument& member = argument.members.emplace_back();
        member.parameter.name = argument.parameter.name + '.' + leaf.path;
        placeMember(member, std::move(leaf));
    }
}

void matchMember(BoundArgument& argument, const KernelSetup& setup, std::size_t given) {
    const std::string& typed = setup.arguments[given].name;
    std::string path = typed.substr(typed.find_first_of(".[-"));
    if (path.starts_with("->"))
        path.replace(0, 2, ".");
    const std::string name = argument.parameter.name + path;
    if (auto* known = firstWhere(argument.members, [&](auto& one) { return one.parameter.name == name; })) {
        known->given = given;
        return;
    }
    BoundArgument member{.parameter = {name}, .given = given};
    try {
        placeByPath(member, argument, path);
        argument.members.push_back(std::move(member));
    } catch (const InputError& error) {
        member.problem = error.what();
        argument.misnamed.push_back(std::move(member));
    }
}

void settleOverlaps(BoundArgument& argument) {
    if (argument.members.empty())
        return;
    std::vector<bool> taken(argument.parameter.structBytes);
    for (const bool given : {true, false}) {
        for (BoundArgument& member : argument.members) {
            // One that is given for a single element leaves the others to their default.
            if (member.given.has_value() != given || member.field->element.value_or(0) > 0)
                continue;
            for (const std::size_t offset : member.field->offsets) {
                for (std::size_t at = offset; at < offset + member.type.bytes(); ++at) {
                    member.field->overlaid = member.field->overlaid || (!given && taken[at]);
                    taken[at] = true;
                }
            }
        }
    }
}

StructUse::StructUse(const KernelSetup& setup, const std::string& kernel, const KernelParameter& parameter) {
    const KernelCode::Tokens body = kernelCodeOf(setup, kernel, 0).body;
    std::size_t uses = 0;
    std::size_t usesOfFirst = 0;
    for (std::size_t at = 1; at + 1 < body.size(); ++at) {
        if (body[at] != parameter.name || body[at - 1] == "." || body[at - 1] == "->")
            continue;
        const bool first = at + 4 < body.size() && body[at + 1] == "[" && body[at + 2] == "0" &&
                           body[at + 3] == "]" && body[at + 4] == ".";
        ++uses;
        usesOfFirst += first || body[at + 1] == "." || body[at + 1] == "->" ? 1 : 0;
    }
    const bool onlyFields = uses > 0 && uses == usesOfFirst;
    single_ = parameter.kind == ParameterKind::Value || onlyFields;

    const std::string code = withoutComments(setup.source);
    const std::vector<std::string_view> tokens = tokensOf(code);
    hidden_ = !onlyFields && (!setup.filesBefore.empty() || contains(tokens, "include"));
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        if (tokens[at - 1] == "." || (at > 1 && tokens[at - 2] == "-" && tokens[at - 1] == ">"))
            mentioned_.emplace_back(tokens[at]);
    }
}

bool StructUse::mayUse(const BoundArgument& member) const {
    // An inner struct may be handed on whole.
    return hidden_ || contains(mentioned_, split(member.parameter.name, '.').at(1));
}

} // namespace clgauge
