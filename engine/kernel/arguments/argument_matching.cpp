#include "kernel/arguments/argument_matching.h"

#include "kernel/arguments/argument_notation.h"
#include "text/figures.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

std::size_t positionOf(const KernelSetup& setup, std::size_t index, const BuiltKernel& kernel) {
    const std::string& name = setup.arguments[index].name;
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
    if (!notation.type)
        throw InputError(fmt::format("It has no type. {}", advice));
    const bool buffer = notation.array || notation.contents.starts_with('@');
    parameter.kind = notation.space.value_or(buffer ? ParameterKind::Global : ParameterKind::Value);
    parameter.readOnly = notation.readOnly || parameter.kind == ParameterKind::Constant;
    argument.type = *notation.type;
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
        throw InputError(fmt::format(
            "The type {} is not supported. clgauge passes scalars, vectors, buffers and local memory.",
            parameter.declared));
    const ArgumentNotation notation = parseArgumentNotation(argument.typedIn(setup));
    const std::optional<ElementType> own = parseElementType(parameter.type);
    const bool byValue = parameter.kind == ParameterKind::Value;
    if (!own && !notation.type)
        throw InputError(
            fmt::format("The type {} is not supported. Name a built-in type to stand for it, as in {}={}.",
                        parameter.declared, parameter.name, standInFor(parameter)));
    argument.type = notation.type ? *notation.type : *own;
    // Bytes can hold anything, and be held in anything.
    if (!byValue && own && own->laneBytes != argument.type.laneBytes &&
        std::min(own->laneBytes, argument.type.laneBytes) > 1)
        throw InputError(fmt::format("It points to {}, whose numbers have {} bytes, but those of {} have {}.",
                                     parameter.type, own->laneBytes, toString(argument.type),
                                     argument.type.laneBytes));
    if (!byValue)
        return;
    if ((notation.array && own) || notation.contents.starts_with('@'))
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
    for (std::size_t index = 0; index < setup.arguments.size(); ++index) {
        // A later one wins, so that an option overrides a set-up file.
        if (const std::size_t position = positionOf(setup, index, kernel); position < bound.list.size())
            bound.list[position].given = index;
        else
            bound.surplus.push_back(index);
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
    return bound;
}

void checkArguments(const KernelSetup& setup, const BoundArguments& arguments) {
    std::vector<std::string> names;
    std::string problems;
    std::vector<std::string> missing;
    std::vector<KernelArgument> blanks;
    for (auto argument = arguments.list.begin(); argument != arguments.list.end(); ++argument) {
        names.push_back(argument->parameter.name);
        if (argument->origin == ValueOrigin::Missing) {
            // The later argument takes the place of the earlier, with any type that this one gave.
            const bool typed = argument->parameter.type.empty();
            missing.push_back(names.back());
            blanks.push_back({names.back(), typed ? toString(argument->type) + ":..." : "..."});
        }
        if (argument->origin == ValueOrigin::Missing || argument->origin == ValueOrigin::Waiting)
            continue;
        const auto alike = [&](const BoundArgument& other) { return other.problem == argument->problem; };
        if (argument->problem.empty() || std::any_of(arguments.list.begin(), argument, alike))
            continue;
        const auto concerned =
            mapped(allWhere(arguments.list, alike), [](auto* other) { return other->parameter.name; });
        problems += fmt::format("Argument{} {} of {}: {}\n", concerned.size() > 1 ? "s" : "",
                                formatList(concerned), setup.kernel, argument->problem);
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
