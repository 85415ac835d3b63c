#include "kernel/arguments/argument_binder.h"

#include "kernel/arguments/argument_values.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace clgauge {
namespace {

bool namesAPattern(std::string_view contents) {
    const std::string word = lowerCase(contents.substr(0, contents.find(':')));
    return contents.starts_with('@') || word == "zeros" || word == "zero" || word == "ramp" ||
           word == "random";
}

} // namespace

std::vector<std::string> ArgumentBinder::integerNamesOf(const BoundArgument& argument) {
    const std::string& name = argument.parameter.name;
    if (!argument.problem.empty() || argument.parameter.kind != ParameterKind::Value ||
        argument.type.kind == ElementType::Kind::Real || argument.ofStructs ||
        (argument.field && (argument.field->offsets.size() > 1 || argument.field->element)))
        return {};
    if (argument.type.lanes == 1)
        return {name};
    std::vector<std::string> names;
    for (std::size_t lane = 0; lane < argument.type.lanes; ++lane)
        names.push_back(lane < 4 ? name + '.' + "xyzw"[lane] : fmt::format("{}.s{:x}", name, lane));
    return names;
}

std::string ArgumentBinder::guessFor(BoundArgument& argument) const {
    argument.origin = ValueOrigin::Guessed;
    std::string lanes;
    for (const std::string& name : integerNamesOf(argument)) {
        const std::optional<double> value = guessedValue(guesses_, name, integers_);
        if (!value) {
            argument.origin = ValueOrigin::Missing;
            throw InputError("It needs a value: the source does not show one.");
        }
        lanes += fmt::format("{}{:.0f}", lanes.empty() ? "" : ",", *value);
    }
    return lanes.empty() ? "0.5" : lanes;
}

void ArgumentBinder::noteNumbers(const BoundArgument& argument) {
    const std::vector<std::string> names = integerNamesOf(argument);
    for (std::size_t lane = 0; lane < names.size(); ++lane)
        integers_[names[lane]] = loadLane(argument.type, &argument.value[lane * argument.type.laneBytes]);
    const std::string& name = argument.parameter.name;
    if (argument.value.size() == argument.type.laneBytes && !parseCount(name) && !argument.ofStructs)
        bound_.quantities[name] = loadLane(argument.type, argument.value.data());
}

void ArgumentBinder::bindValue(BoundArgument& argument, const ArgumentNotation& notation) {
    const KernelParameter& parameter = argument.parameter;
    const std::size_t own = parameter.type.empty() ? parameter.structBytes : argument.type.bytes();
    const auto checkSize = [&](std::size_t bytes, const std::string& given) {
        if (own > 0 && bytes != own)
            throw InputError(fmt::format("Its type {} has {}, but {} has {}.", parameter.declared,
                                         formatCount(own, "byte"), given, bytes));
    };
    const std::size_t stated =
        notation.length.empty() ? 0 : evaluateCount(notation.length, bound_.quantities);
    if (notation.contents.starts_with('@')) {
        argument.contents = parseBufferContents(notation.contents, argument.type, {});
        argument.text = (notation.raw ? "bytes:" : "") + notation.contents;
        argument.count = own > 0 ? own / argument.elementBytes() : stated;
        if (stated > 0)
            checkSize(stated * (notation.raw ? 1 : argument.type.bytes()), "the length given");
    } else if (notation.raw) {
        argument.value = bytesFromDigits(notation.contents);
        argument.text = "bytes:" + notation.contents;
        checkSize(argument.value.size(), argument.text);
        if (!parameter.type.empty())
            noteNumbers(argument);
    } else if (argument.ofStructs) {
        argument.value.resize(own);
        argument.text = notation.contents.empty() ? "fields" : notation.contents;
    } else {
        // Several elements stand for a struct.
        const std::size_t elements = std::max<std::size_t>(stated, 1);
        checkSize(elements * argument.type.bytes(),
                  toString(argument.type) + (elements > 1 ? fmt::format("[{}]", elements) : ""));
        TypedValue typed =
            valueFromNumbers(notation.contents.empty() ? guessFor(argument) : notation.contents,
                             argument.type, elements, bound_.quantities);
        argument.value = std::move(typed.bytes);
        argument.text = std::move(typed.text);
        noteNumbers(argument);
    }
}

std::string ArgumentBinder::defaultOf(BoundArgument& member, const BoundArgument& whole) const {
    const ArgumentNotation notation = parseArgumentNotation(whole.typedIn(setup_));
    if (notation.contents.starts_with('@') || (notation.raw && !whole.isBuffer()))
        return {};
    const bool stated = !notation.contents.empty() && notation.contents != "fields";
    if (member.field->overlaid && member.field->offsets.size() * member.type.lanes == 1 &&
        useOf(whole).single())
        return {};
    if (stated)
        return notation.contents;
    const StructUse& use = useOf(whole);
    if (isTally(whole.parameter, member.parameter.name))
        return "zeros";
    if (!use.single())
        return "random";
    if (!use.mayUse(member))
        return "0";
    const bool integers = member.type.kind != ElementType::Kind::Real;
    if (integers && member.field->overlaid)
        return "0";
    if (!integers || member.field->offsets.size() == 1)
        return guessFor(member);
    member.origin = ValueOrigin::Missing;
    throw InputError("It needs values: the source does not show them.");
}

void ArgumentBinder::bindMember(BoundArgument& member, const BoundArgument& whole,
                                const ArgumentNotation& notation) {
    if (notation.type.value_or(member.type) != member.type || notation.raw || notation.sameAs ||
        notation.format)
        throw InputError(
            fmt::format("Its type is {}. Give numbers, a pattern or @FILE.", member.parameter.declared));
    const std::string contents = notation.contents.empty() ? defaultOf(member, whole) : notation.contents;
    if (contents.empty())
        return;
    if (namesAPattern(contents)) {
        member.contents = parseBufferContents(contents, member.type, bound_.quantities);
        member.text = contents;
        return;
    }
    if (!member.given && contents.find(',') != std::string::npos && member.origin != ValueOrigin::Guessed)
        throw InputError(
            fmt::format("Set the fields of {0} by name, as in {1}=1, or give a list its type, as "
                        "in {0}=int[3]:1,2,3.",
                        whole.parameter.name, whole.members.front().parameter.name));
    TypedValue typed =
        valueFromNumbers(contents, member.type, member.field->offsets.size(), bound_.quantities);
    member.value = std::move(typed.bytes);
    member.text = std::move(typed.text);
    if (useOf(whole).single())
        noteNumbers(member);
}

} // namespace clgauge
