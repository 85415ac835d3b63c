#include "kernel/arguments/bound_arguments.h"

#include "kernel/arguments/argument_matching.h"
#include "kernel/arguments/argument_notation.h"
#include "kernel/arguments/buffer_lengths.h"
#include "kernel/arguments/size_guesses.h"
#include "kernel/code/kernel_code.h"
#include "kernel/code/source_text.h"
#include "kernel/setup/setup_sizes.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace clgauge {
namespace {

// What guessSizes() calls each lane of an integer argument. Nothing for any other argument.
std::vector<std::string> integerNamesOf(const BoundArgument& argument) {
    const std::string& name = argument.parameter.name;
    if (!argument.problem.empty() || argument.parameter.kind != ParameterKind::Value ||
        argument.type.kind == ElementType::Kind::Real)
        return {};
    if (argument.type.lanes == 1)
        return {name};
    std::vector<std::string> names;
    for (std::size_t lane = 0; lane < argument.type.lanes; ++lane)
        names.push_back(lane < 4 ? name + '.' + "xyzw"[lane] : fmt::format("{}.s{:x}", name, lane));
    return names;
}

// How many of the argument's elements make one of the parameter's own.
double elementsInOwn(const BoundArgument& argument) {
    const std::optional<ElementType> own = parseElementType(argument.parameter.type);
    const std::size_t bytes = own ? own->bytes() : argument.parameter.structBytes;
    return bytes == 0 ? 1 : static_cast<double>(bytes) / static_cast<double>(argument.type.bytes());
}

// A double would round a 64-bit seed or mask.
bool storeLongLiteral(const ElementType& type, std::string_view text, std::uint8_t* lane) {
    const auto stored = [&](auto number) {
        if (number)
            std::memcpy(lane, &*number, sizeof *number);
        return number.has_value();
    };
    if (type.laneBytes != 8 || type.kind == ElementType::Kind::Real)
        return false;
    return type.kind == ElementType::Kind::Signed ? stored(parseInteger<std::int64_t>(text))
                                                  : stored(parseInteger<std::uint64_t>(text));
}

class Binder {
public:
    Binder(const KernelSetup& setup, const KernelLimits& kernel, BoundArguments& bound,
           std::size_t combination)
        : setup_(setup), kernel_(kernel), bound_(bound), global_(largestGlobalSize(setup)) {
        bound_.quantities = macroQuantities(setup, combination);
        addRange(bound_.quantities, "global", global_);
        std::vector<std::string> integers;
        for (const BoundArgument& argument : bound_.list) {
            const std::vector<std::string> names = integerNamesOf(argument);
            integers.insert(integers.end(), names.begin(), names.end());
            if (argument.isBuffer())
                buffers_.push_back(argument.parameter.name);
        }
        guesses_ = guessSizes(setup, kernel, integers, buffers_);
    }

    void bind() {
        for (const Turn turn : {Turn::Guessed, Turn::Typed, Turn::Derived, Turn::Memory}) {
            for (BoundArgument& argument : bound_.list) {
                if (!argument.problem.empty())
                    continue;
                const ArgumentNotation notation = parseArgumentNotation(argument.typedIn(setup_));
                try {
                    if (turnOf(argument, notation) == turn)
                        bindOne(argument, notation);
                } catch (const InputError& error) {
                    argument.problem = error.what();
                    if (argument.origin == ValueOrigin::Missing || argument.origin == ValueOrigin::Waiting)
                        lacking_.push_back(argument.parameter.name);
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
        const auto guess = guesses_.find(argument.parameter.name);
        return guess != guesses_.end() && guess->second.meaning == SizeGuess::Meaning::Pitch ? Turn::Derived
                                                                                             : Turn::Guessed;
    }

    void bindOne(BoundArgument& argument, const ArgumentNotation& notation) {
        const std::string expressions =
            notation.length + ' ' + notation.contents.substr(0, notation.contents.find('@'));
        for (const std::string_view name : tokensOf(expressions)) {
            if (!parseCount(name) && contains(lacking_, name)) {
                argument.origin = ValueOrigin::Waiting;
                throw InputError(fmt::format("It follows from {}, which has no value yet.", name));
            }
        }
        if (argument.parameter.kind == ParameterKind::Value)
            bindValue(argument, notation.contents.empty() ? guessFor(argument) : notation.contents,
                      notation.length.empty() ? 1 : evaluateCount(notation.length, bound_.quantities));
        else if (argument.parameter.kind == ParameterKind::Local)
            bindLocal(argument, notation);
        else
            bindBuffer(argument, notation);
    }

    std::string guessFor(BoundArgument& argument) const {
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

    // Several `elements` stand for a struct.
    void bindValue(BoundArgument& argument, const std::string& text, std::size_t elements) {
        // Far above any device's CL_DEVICE_MAX_PARAMETER_SIZE.
        constexpr std::size_t largest = std::size_t{1} << 20;
        const ElementType& type = argument.type;
        const KernelParameter& parameter = argument.parameter;
        const std::size_t bytes = elements * type.bytes();
        argument.text = toString(type) + (elements > 1 ? fmt::format("[{}]", elements) : "");
        if (parameter.structBytes > 0 && bytes != parameter.structBytes)
            throw InputError(fmt::format("Its type {} has {}, but {} has {}.", parameter.declared,
                                         formatCount(parameter.structBytes, "byte"), argument.text, bytes));
        if (bytes > largest)
            throw InputError(fmt::format("No device takes a value of {}.", formatBytes(bytes)));
        const std::size_t lanes = elements * type.lanes;
        const std::vector<std::string_view> parts = split(text, ',');
        if (parts.size() != 1 && parts.size() != lanes)
            throw InputError(fmt::format("The type {} takes {}, but \"{}\" is {}.", argument.text,
                                         formatCount(lanes, "number"), text, parts.size()));
        argument.value.resize(bytes);
        const std::vector<std::string> names = integerNamesOf(argument);
        for (std::size_t index = 0; index < lanes; ++index) {
            std::uint8_t* lane =
                &argument.value[index / type.lanes * type.bytes() + index % type.lanes * type.laneBytes];
            const std::string_view part = trimmed(parts[index % parts.size()]);
            if (!storeLongLiteral(type, part, lane)) {
                const double number = evaluateFor(type, part, bound_.quantities);
                if (!fits(type, number))
                    throw InputError(fmt::format("The type {} cannot hold {}.", toString(type), number));
                storeLane(type, number, lane);
            }
            if (index < parts.size())
                argument.text += (index == 0 ? ':' : ',') + formatLane(type, lane);
            if (index < names.size())
                integers_[names[index]] = loadLane(type, lane);
        }
        if (lanes == 1 && !parseCount(parameter.name))
            bound_.quantities[parameter.name] = loadLane(type, argument.value.data());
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

    // Once all integers have their values.
    const BufferLengths& lengths() {
        if (!lengths_)
            lengths_.emplace(setup_, kernel_, guesses_, integers_, buffers_);
        return *lengths_;
    }

    std::size_t usualLength(const BoundArgument& argument) {
        // Devices need only have 64 KiB of constant memory, for all arguments together.
        constexpr std::size_t constantBytes = 16384;
        const std::string& name = argument.parameter.name;
        if (argument.parameter.kind == ParameterKind::Constant)
            return std::max(constantBytes / argument.type.bytes(), argument.reach);
        double length = lengths().usual(name) * std::max(elementsInOwn(argument), 1.0);
        if (nameHasWord(name, "hist histogram bins table lut"))
            length = std::max(length, 256.0);
        return evaluateCount(fmt::format("{:.0f}", std::ceil(length)), {});
    }

    void bindBuffer(BoundArgument& argument, const ArgumentNotation& notation) {
        const KernelParameter& parameter = argument.parameter;
        // A counter that starts anywhere else would index past the end of what it counts.
        const bool tally =
            !parameter.readOnly && nameHasWord(parameter.name, "count counter hist histogram bins sum total");
        const std::string contents = !notation.contents.empty() ? notation.contents
                                     : tally                    ? "zeros"
                                                                : "random";
        argument.contents = parseBufferContents(contents, argument.type, bound_.quantities);
        const double needed = lengths().needed(parameter.name, parameter.kind) * elementsInOwn(argument);
        argument.reach = static_cast<std::size_t>(std::clamp(std::ceil(needed), 0.0, 0x1p40));
        if (!notation.length.empty())
            argument.count = evaluateCount(notation.length, bound_.quantities);
        else if (argument.contents.kind != BufferContents::Kind::File)
            argument.count = usualLength(argument);
        argument.text = fmt::format("{}[{}]:{}", toString(argument.type),
                                    argument.count > 0 ? std::to_string(argument.count) : "", contents);
    }

    const KernelSetup& setup_;
    const KernelLimits& kernel_;
    BoundArguments& bound_;
    std::vector<std::size_t> global_;
    std::vector<std::string> buffers_;
    SizeGuesses guesses_;
    Quantities integers_;
    std::vector<std::string> lacking_;
    std::optional<BufferLengths> lengths_;
};

} // namespace

BoundArguments bindArguments(const KernelSetup& setup, const BuiltKernel& kernel, std::size_t combination) {
    BoundArguments bound = matchArguments(setup, kernel);
    Binder(setup, kernel.limits, bound, combination).bind();
    return bound;
}

std::size_t localBytesOf(const BoundArgument& argument, Quantities quantities, const LocalSize& local) {
    addRange(quantities, "local", local);
    // A length such as "local-1" comes to nothing at the smallest size, which no driver takes.
    const double count = std::clamp(evaluateWhole(argument.localLength, quantities), 1.0, 0x1p24);
    return static_cast<std::size_t>(count) * argument.type.bytes();
}

} // namespace clgauge
