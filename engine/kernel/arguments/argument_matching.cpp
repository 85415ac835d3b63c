#include "kernel/arguments/argument_matching.h"

#include "kernel/arguments/argument_notation.h"
#include "kernel/arguments/image_arguments.h"
#include "kernel/arguments/struct_layout.h"
#include "kernel/arguments/struct_members.h"
#include "text/figures.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

// "p" of "p.gain", "p->gain" and "p[2].gain".
std::string_view parameterIn(std::string_view name) {
    return name.substr(0, name.find_first_of(".[-"));
}

std::size_t positionOf(const KernelSetup& setup, std::size_t index, const BuiltKernel& kernel) {
    const std::string_view name = parameterIn(setup.arguments[index].name);
    if (const auto position = parseCount(name))
        return *position;
    if (name.empty() || kernel.parameters.empty())
        return index;
    return placeIn(mapped(kernel.parameters, &KernelParameter::name), name);
}

void declareByHand(BoundArgument& argument, const KernelSetup& setup) {
    constexpr std::string_view advice = "This driver cannot tell a kernel's parameters, so give each in "
                                        "order with its type, such as float:2, "
                                        "n=uint, float[] or local float[local].";
    if (!argument.given)
        throw InputError(fmt::format("It has no value. {}", advice));
    const KernelArgument& given = setup.arguments[*argument.given];
    KernelParameter& parameter = argument.parameter;
    if (!given.name.empty())
        parameter.name = given.name;
    const ArgumentNotation notation = parseArgumentNotation(given.value);
    if (notation.space == ParameterKind::Image || notation.space == ParameterKind::Sampler) {
        parameter.kind = *notation.space;
        parameter.readOnly = notation.imageType && !notation.written;
        parameter.writeOnly = notation.writeOnly;
        if (!notation.imageType)
            return;
        parameter.type = notation.imageType->name;
        chooseImageFormat(argument, notation);
        return;
    }
    const bool pointer = notation.sameAs || notation.contents == "null";
    if (!notation.type && !notation.raw && !pointer)
        throw InputError(fmt::format("It has no type. {}", advice));
    const bool buffer = pointer || notation.array || (notation.contents.starts_with('@') && !notation.raw);
    parameter.kind = notation.space.value_or(buffer ? ParameterKind::Global : ParameterKind::Value);
    parameter.readOnly = notation.readOnly || parameter.kind == ParameterKind::Constant;
    argument.type = notation.type.value_or(byteType);
}

std::string standInFor(const KernelParameter& parameter) {
    const bool words = parameter.structBytes % 4 == 0;
    const std::size_t count = parameter.structBytes == 0 ? 4 : parameter.structBytes / (words ? 4 : 1);
    return fmt::format("{}[{}{}", words ? "float" : "uchar", count,
                       parameter.kind == ParameterKind::Value   ? "]:..."
                       : parameter.kind == ParameterKind::Local ? "*local]"
                                                                : "*global]");
}

void chooseType(BoundArgument& argument, const KernelSetup& setup) {
    const KernelParameter& parameter = argument.parameter;
    if (parameter.kind == ParameterKind::Opaque)
        throw InputError(
            fmt::format("The type {} is not supported. clgauge passes no pipes and no device queues.",
                        parameter.declared));
    const ArgumentNotation notation = parseArgumentNotation(argument.typedIn(setup));
    if (parameter.kind == ParameterKind::Image) {
        chooseImageFormat(argument, notation);
        return;
    }
    if (notation.format || notation.imageType)
        throw InputError(fmt::format("Its type is {}, which is no image.", parameter.declared));
    if (parameter.kind == ParameterKind::Sampler)
        return;
    if (notation.written && parameter.kind == ParameterKind::Global)
        argument.parameter.readOnly = false;
    const std::optional<ElementType> own = parseElementType(parameter.type);
    const bool byValue = parameter.kind == ParameterKind::Value;
    const bool local = parameter.kind == ParameterKind::Local;
    argument.ofStructs =
        !own && !notation.type && (local ? parameter.structBytes > 0 : hasKnownLayout(parameter));
    if (argument.ofStructs && !local && !notation.sameAs && notation.contents != "null")
        addMembers(argument);
    if (!own && !notation.type && !argument.ofStructs && !notation.raw && !notation.sameAs &&
        notation.contents != "null")
        throw InputError(
            fmt::format("The source does not show what {0} holds. Name a built-in type to stand for "
                        "it, as in {1}={2}, or give {1}=bytes:@FILE.",
                        parameter.declared, parameter.name, standInFor(parameter)));
    argument.type = notation.type.value_or(own.value_or(byteType));
    // Bytes can hold anything, and be held in anything.
    if (!byValue && own && own->laneBytes != argument.type.laneBytes &&
        std::min(own->laneBytes, argument.type.laneBytes) > 1)
        throw InputError(fmt::format("It points to {}, whose numbers have {} bytes, but those of {} have {}.",
                                     parameter.type, own->laneBytes, toString(argument.type),
                                     argument.type.laneBytes));
    if (!byValue)
        return;
    if ((notation.array && (own || argument.ofStructs) && !notation.raw) || notation.sameAs)
        throw InputError(fmt::format("It takes one {}, not a buffer.", parameter.declared));
    if (own && argument.type != *own)
        throw InputError(fmt::format("Its type is {} of {}, not {} of {}.", parameter.type,
                                     formatCount(own->bytes(), "byte"), toString(argument.type),
                                     formatCount(argument.type.bytes(), "byte")));
}

} // namespace

BoundArguments matchArguments(const KernelSetup& setup, const BuiltKernel& kernel) {
    BoundArguments bound;
    bound.list.resize(kernel.parameters.empty() ? kernel.parameterCount : kernel.parameters.size());
    std::vector<std::size_t> fields;
    for (std::size_t index = 0; index < setup.arguments.size(); ++index) {
        const std::string& name = setup.arguments[index].name;
        const std::size_t position = positionOf(setup, index, kernel);
        // A later one wins, so that an option overrides a set-up file.
        if (position >= bound.list.size() || name.starts_with('.') || name.starts_with('[') ||
            name.starts_with('-'))
            bound.surplus.push_back(index);
        else if (parameterIn(name) != name)
            fields.push_back(index);
        else
            bound.list[position].given = index;
    }
    for (std::size_t position = 0; position < bound.list.size(); ++position) {
        BoundArgument& argument = bound.list[position];
        const bool byHand = kernel.parameters.empty();
        argument.parameter = byHand ? KernelParameter{std::to_string(position)} : kernel.parameters[position];
        try {
            (byHand ? declareByHand : chooseType)(argument, setup);
        } catch (const InputError& error) {
            argument.problem = error.what();
        }
    }
    for (const std::size_t index : fields)
        matchMember(bound.list[positionOf(setup, index, kernel)], setup, index);
    for (BoundArgument& argument : bound.list)
        settleOverlaps(argument);
    return bound;
}

void checkArguments(const KernelSetup& setup, const BoundArguments& arguments) {
    const auto nameOfArgument = [](const BoundArgument& argument) { return argument.parameter.name; };
    const std::vector<std::string> names = mapped(arguments.list, nameOfArgument);
    std::string problems;
    std::vector<std::string> missing;
    std::vector<KernelArgument> blanks;
    const std::vector<const BoundArgument*> all = arguments.withFields();
    for (auto place = all.begin(); place != all.end(); ++place) {
        const BoundArgument& argument = **place;
        if (argument.origin == ValueOrigin::Missing) {
            // The later argument takes the place of the earlier, with any type that this one gave.
            const bool typed = argument.parameter.type.empty();
            missing.push_back(argument.parameter.name);
            blanks.push_back({missing.back(), typed ? toString(argument.type) + ":..." : "..."});
        }
        if (argument.origin == ValueOrigin::Missing || argument.origin == ValueOrigin::Waiting)
            continue;
        const auto alike = [&](const BoundArgument* other) { return other->problem == argument.problem; };
        if (argument.problem.empty() || std::any_of(all.begin(), place, alike))
            continue;
        const auto concerned =
            mapped(allWhere(all, alike), [&](auto* other) { return nameOfArgument(**other); });
        problems += fmt::format("Argument{} {} of {}: {}\n", concerned.size() > 1 ? "s" : "",
                                formatList(concerned), setup.kernel, argument.problem);
    }
    for (const std::size_t index : arguments.surplus) {
        const std::string& name = setup.arguments[index].name;
        problems += fmt::format("{} has no parameter {}. It takes {}.\n", setup.kernel,
                                name.empty() ? std::to_string(index) : name,
                                names.empty() ? "none" : formatList(names));
    }
    if (!missing.empty())
        throw MissingArguments(
            fmt::format(
                "{}{} needs {} for {}. The source does not show what {} should be, and a wrong guess would "
                "time other work.",
                problems, setup.kernel, missing.size() > 1 ? "values" : "a value", formatList(missing),
                missing.size() > 1 ? "they" : "it"),
            std::move(blanks));
    if (!problems.empty())
        throw InputError(std::string(trimmed(problems)));
}

} // namespace clgauge
