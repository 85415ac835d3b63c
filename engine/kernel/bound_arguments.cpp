#include "kernel/bound_arguments.h"

#include "analysis/format.h"
#include "kernel/argument_notation.h"
#include "kernel/setup_sizes.h"
#include "kernel/size_guesses.h"
#include "model/input_error.h"
#include "model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>

namespace clgauge {
namespace {

bool isInteger(const BoundArgument& argument) {
    return argument.problem.empty() && argument.parameter.kind == ParameterKind::Value &&
           argument.type.kind != ElementType::Kind::Real && argument.type.lanes == 1;
}

std::vector<std::string> integersAmong(const BoundArguments& bound) {
    std::vector<std::string> names;
    for (const BoundArgument& argument : bound.list) {
        if (isInteger(argument))
            names.push_back(argument.parameter.name);
    }
    return names;
}

// A double would round a 64-bit seed or mask.
bool storeLongLiteral(const ElementType& type, std::string_view text, std::uint8_t* lane) {
    const auto parsed = [&](auto number) {
        const bool hex = text.starts_with("0x");
        const char* end = text.data() + text.find_last_not_of("ulUL") + 1;
        const auto [rest, error] = std::from_chars(text.data() + (hex ? 2 : 0), end, number, hex ? 16 : 10);
        std::memcpy(lane, &number, sizeof number);
        return error == std::errc() && rest == end;
    };
    if (type.laneBytes != 8 || type.kind == ElementType::Kind::Real)
        return false;
    return type.kind == ElementType::Kind::Signed ? parsed(std::int64_t{}) : parsed(std::uint64_t{});
}

class Binder {
public:
    Binder(const KernelSetup& setup, BoundArguments& bound, std::size_t combination)
        : setup_(setup), bound_(bound), global_(largestGlobalSize(setup)),
          guesses_(setup, global_, integersAmong(bound)) {
        bound_.quantities = macroQuantities(setup, combination);
        addRange(bound_.quantities, "global", global_);
    }

    void bind() {
        for (const Turn turn : {Turn::Guessed, Turn::Typed, Turn::Derived, Turn::Memory}) {
            for (BoundArgument& argument : bound_.list) {
                if (!argument.problem.empty())
                    continue;
                const ArgumentNotation notation =
                    parseArgumentNotation(argument.given ? setup_.arguments[*argument.given].value : "");
                try {
                    if (turnOf(argument, notation) == turn)
                        bindOne(argument, notation);
                } catch (const InputError& error) {
                    argument.problem = error.what();
                }
            }
        }
    }

private:
    // What is typed may use a default, as "stride=width+16" does, and other defaults follow what is typed.
    enum class Turn { Guessed, Typed, Derived, Memory };

    Turn turnOf(const BoundArgument& argument, const ArgumentNotation& notation) const {
        if (argument.parameter.kind != ParameterKind::Value)
            return Turn::Memory;
        if (!notation.contents.empty())
            return Turn::Typed;
        return isInteger(argument) && guesses_.dependent(argument.parameter.name) ? Turn::Derived
                                                                                  : Turn::Guessed;
    }

    void bindOne(BoundArgument& argument, const ArgumentNotation& notation) {
        if (argument.parameter.kind == ParameterKind::Value)
            bindValue(argument, notation.contents.empty() ? usualValue(argument) : notation.contents);
        else if (argument.parameter.kind == ParameterKind::Local)
            bindLocal(argument, notation);
        else
            bindBuffer(argument, notation);
    }

    std::string usualValue(const BoundArgument& argument) const {
        const std::string& name = argument.parameter.name;
        if (isInteger(argument))
            return fmt::format("{:.0f}", guesses_.valueOf(name, bound_.quantities));
        if (argument.type.kind == ElementType::Kind::Real)
            return "0.5";
        if (argument.type.lanes > 4 || !nameHasWord(name, "size sizes dim dims shape extent resolution"))
            return "1";
        std::string extents;
        for (std::size_t axis = 0; axis < argument.type.lanes; ++axis)
            extents += (axis > 0 ? "," : "") + std::to_string(axis < global_.size() ? global_[axis] : 1);
        return extents;
    }

    void bindValue(BoundArgument& argument, const std::string& text) {
        const ElementType& type = argument.type;
        const std::vector<std::string_view> parts = split(text, ',');
        if (parts.size() != 1 && parts.size() != type.lanes)
            throw InputError(fmt::format("The type {} takes {}, but \"{}\" is {}.", toString(type),
                                         formatCount(type.lanes, "number"), text, parts.size()));
        argument.value.resize(type.bytes());
        argument.text = toString(type);
        for (std::size_t index = 0; index < type.lanes; ++index) {
            std::uint8_t* lane = &argument.value[index * type.laneBytes];
            const std::string_view part = trimmed(parts[index % parts.size()]);
            if (!storeLongLiteral(type, part, lane)) {
                const double number = evaluate(part, bound_.quantities);
                if (!fits(type, number))
                    throw InputError(fmt::format("The type {} cannot hold {}.", toString(type), number));
                storeLane(type, number, lane);
            }
            if (index < parts.size())
                argument.text += (index == 0 ? ':' : ',') + formatLane(type, lane);
        }
        if (type.lanes == 1 && !parseCount(argument.parameter.name))
            bound_.quantities[argument.parameter.name] = loadLane(type, argument.value.data());
    }

    void bindLocal(BoundArgument& argument, const ArgumentNotation& notation) const {
        // Room for a scan's two halves, or for a tile with a border.
        constexpr std::array usual{"2*local", "(local.x+4)*(local.y+4)",
                                   "(local.x+2)*(local.y+2)*(local.z+2)"};
        if (!notation.contents.empty())
            throw InputError("Local memory has no contents, only a length, as in [2*local].");
        argument.localLength = notation.length.empty() ? usual.at(global_.size() - 1) : notation.length;
        localBytesOf(argument, bound_.quantities, LocalSize(global_.size(), 16));
        argument.text = fmt::format("local {}[{}]", toString(argument.type), argument.localLength);
    }

    std::size_t usualLength(const BoundArgument& argument) const {
        // Devices need only have 64 KiB of constant memory, for all arguments together.
        constexpr std::size_t constantBytes = 16384;
        double length = guesses_.bufferLength(bound_.quantities);
        if (nameHasWord(argument.parameter.name, "hist histogram bins table lut"))
            length = std::max(length, 256.0);
        const std::size_t count = evaluateCount(fmt::format("{:.0f}", length), {});
        return argument.parameter.kind == ParameterKind::Constant ? constantBytes / argument.type.bytes()
                                                                  : count;
    }

    void bindBuffer(BoundArgument& argument, const ArgumentNotation& notation) const {
        const KernelParameter& parameter = argument.parameter;
        // A counter that starts anywhere else would index past the end of what it counts.
        const bool tally =
            !parameter.readOnly && nameHasWord(parameter.name, "count counter hist histogram bins sum total");
        const std::string contents = !notation.contents.empty() ? notation.contents
                                     : tally                    ? "zeros"
                                                                : "random";
        argument.contents = parseBufferContents(contents, argument.type, bound_.quantities);
        if (!notation.length.empty())
            argument.count = evaluateCount(notation.length, bound_.quantities);
        else if (argument.contents.kind != BufferContents::Kind::File)
            argument.count = usualLength(argument);
        argument.text = fmt::format("{}[{}]:{}", toString(argument.type),
                                    argument.count > 0 ? std::to_string(argument.count) : "", contents);
    }

    const KernelSetup& setup_;
    BoundArguments& bound_;
    std::vector<std::size_t> global_;
    SizeGuesses guesses_;
};

} // namespace

BoundArguments bindArguments(const KernelSetup& setup, const BuiltKernel& kernel, std::size_t combination) {
    BoundArguments bound = matchArguments(setup, kernel);
    KernelSetup named = setup;
    named.kernel = kernel.limits.name;
    Binder(named, bound, combination).bind();
    return bound;
}

std::size_t localBytesOf(const BoundArgument& argument, Quantities quantities, const LocalSize& local) {
    addRange(quantities, "local", local);
    // A length such as "local-1" comes to nothing at the smallest size, which no driver takes.
    const double count = std::clamp(std::ceil(evaluate(argument.localLength, quantities)), 1.0, 0x1p24);
    return static_cast<std::size_t>(count) * argument.type.bytes();
}

} // namespace clgauge
