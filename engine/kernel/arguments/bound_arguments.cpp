#include "kernel/arguments/bound_arguments.h"

#include "kernel/arguments/argument_matching.h"
#include "kernel/arguments/argument_notation.h"
#include "kernel/arguments/argument_values.h"
#include "kernel/arguments/buffer_lengths.h"
#include "kernel/arguments/image_arguments.h"
#include "kernel/arguments/shared_memory.h"
#include "kernel/arguments/size_guesses.h"
#include "kernel/arguments/struct_members.h"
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
#include <map>

namespace clgauge {
namespace {

// What guessSizes() calls each lane of an integer argument. Nothing for any other argument.
std::vector<std::string> integerNamesOf(const BoundArgument& argument) {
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

// How many of the argument's elements make one of the parameter's own.
double elementsInOwn(const BoundArgument& argument) {
    const std::optional<ElementType> own = parseElementType(argument.parameter.type);
    const std::size_t bytes =
        own && argument.parameter.structBytes == 0 ? own->bytes() : argument.parameter.structBytes;
    return bytes == 0 ? 1 : static_cast<double>(bytes) / static_cast<double>(argument.elementBytes());
}

// A counter that starts anywhere else would index past the end of what it counts.
bool isTally(const KernelParameter& parameter, std::string_view name) {
    return !parameter.readOnly && parameter.kind != ParameterKind::Value &&
           nameHasWord(name.substr(name.rfind('.') + 1), "count counter hist histogram bins sum total");
}

bool namesAPattern(std::string_view contents) {
    const std::string word = lowerCase(contents.substr(0, contents.find(':')));
    return contents.starts_with('@') || word == "zeros" || word == "zero" || word == "ramp" ||
           word == "random";
}

// Where the bytes make no whole number of the parameter's elements, they are the elements.
void takeAsBytes(BoundArgument& argument) {
    if (std::ranges::any_of(argument.members, [](auto& member) { return member.given.has_value(); }))
        throw InputError(fmt::format("Its fields are set, but its length is no multiple of the struct's {}.",
                                     formatCount(argument.elementBytes(), "byte")));
    argument.type = byteType;
    argument.ofStructs = false;
    argument.members.clear();
}

class Binder {
public:
    Binder(const KernelSetup& setup, const KernelLimits& kernel, BoundArguments& bound,
           std::size_t combination)
        : setup_(setup), kernel_(kernel), bound_(bound), global_(largestGlobalSize(setup)) {
        bound_.quantities = macroQuantities(setup, combination);
        addRange(bound_.quantities, "global", global_);
        std::vector<std::string> integers;
        const auto add = [&](BoundArgument& argument, const BoundArgument* whole) {
            entries_.push_back({&argument, whole});
            const std::vector<std::string> names = integerNamesOf(argument);
            if (!whole || useOf(*whole).single())
                integers.insert(integers.end(), names.begin(), names.end());
        };
        for (BoundArgument& argument : bound_.list) {
            if (!argument.members.empty())
                uses_.try_emplace(&argument, setup, kernel.name, argument.parameter);
            for (BoundArgument& member : argument.members)
                add(member, &argument);
            add(argument, nullptr);
            if (argument.isBuffer())
                buffers_.push_back(argument.parameter.name);
        }
        guesses_ = guessSizes(setup, kernel, integers, buffers_);
    }

    void bind() {
        for (const Turn turn : {Turn::Guessed, Turn::Typed, Turn::Derived, Turn::Memory}) {
            for (Entry& entry : entries_) {
                BoundArgument& argument = *entry.argument;
                if (!argument.problem.empty() || (entry.whole && !entry.whole->problem.empty()))
                    continue;
                try {
                    const ArgumentNotation notation = parseArgumentNotation(argument.typedIn(setup_));
                    if (turnOf(entry, notation) == turn)
                        bindOne(entry, notation);
                } catch (const InputError& error) {
                    argument.problem = error.what();
                    if (argument.origin == ValueOrigin::Missing || argument.origin == ValueOrigin::Waiting)
                        lacking_.push_back(argument.parameter.name);
                }
            }
        }
        shareMemory(setup_, bound_);
    }

private:
    // What is typed may use a default, as "stride=width+16" does, and other defaults follow what is typed.
    enum class Turn { Guessed, Typed, Derived, Memory };

    // A struct comes after its members, in the last turn.
    struct Entry {
        BoundArgument* argument;
        const BoundArgument* whole; ///< The struct that it is a member of.
    };

    const StructUse& useOf(const BoundArgument& whole) const { return uses_.at(&whole); }

    Turn turnOf(const Entry& entry, const ArgumentNotation& notation) const {
        const BoundArgument& argument = *entry.argument;
        if (argument.parameter.kind != ParameterKind::Value || argument.ofStructs ||
            (entry.whole && !useOf(*entry.whole).single()))
            return Turn::Memory;
        if (!notation.contents.empty())
            return Turn::Typed;
        const auto guess = guesses_.find(argument.parameter.name);
        return guess != guesses_.end() && guess->second.meaning == SizeGuess::Meaning::Pitch ? Turn::Derived
                                                                                             : Turn::Guessed;
    }

    void checkNothingLacks(BoundArgument& argument, const ArgumentNotation& notation) const {
        const std::string expressions =
            notation.length + ' ' + notation.contents.substr(0, notation.contents.find('@'));
        std::string name;
        for (const std::string_view token : tokensOf(expressions)) {
            name = (token == "." || name.ends_with('.') ? name : "") + std::string(token);
            if (!parseCount(name) && contains(lacking_, name)) {
                argument.origin = ValueOrigin::Waiting;
                throw InputError(fmt::format("It follows from {}, which has no value yet.", name));
            }
        }
    }

    void bindOne(const Entry& entry, const ArgumentNotation& notation) {
        BoundArgument& argument = *entry.argument;
        const ParameterKind kind = argument.parameter.kind;
        checkNothingLacks(argument, notation);
        if (entry.whole) {
            bindMember(argument, *entry.whole, notation);
        } else if (kind == ParameterKind::Value) {
            bindValue(argument, notation);
        } else if (kind == ParameterKind::Sampler) {
            argument.sampler = parseSamplerSettings(notation.contents);
            argument.text = toString(argument.sampler);
        } else if (kind == ParameterKind::Local) {
            bindLocal(argument, notation);
        } else if (notation.sameAs || (notation.contents == "null" && argument.isBuffer())) {
            bindPointer(argument, notation);
        } else if (argument.image) {
            bindImage(argument, notation, bound_.quantities, lengths().extents(), global_.size());
        } else {
            bindBuffer(argument, notation);
        }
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

    // For guesses, lengths and expressions.
    void noteNumbers(const BoundArgument& argument) {
        const std::vector<std::string> names = integerNamesOf(argument);
        for (std::size_t lane = 0; lane < names.size(); ++lane)
            integers_[names[lane]] = loadLane(argument.type, &argument.value[lane * argument.type.laneBytes]);
        const std::string& name = argument.parameter.name;
        if (argument.value.size() == argument.type.laneBytes && !parseCount(name) && !argument.ofStructs)
            bound_.quantities[name] = loadLane(argument.type, argument.value.data());
    }

    void bindValue(BoundArgument& argument, const ArgumentNotation& notation) {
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

    // Empty where it keeps what the struct has from a file, or what another member puts there.
    std::string defaultOf(BoundArgument& member, const BoundArgument& whole) const {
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

    void bindMember(BoundArgument& member, const BoundArgument& whole, const ArgumentNotation& notation) {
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

    void bindLocal(BoundArgument& argument, const ArgumentNotation& notation) const {
        // Room for a scan's two halves, or for a tile with a border.
        constexpr std::array usual{"2*local", "(local.x+4)*(local.y+4)",
                                   "(local.x+2)*(local.y+2)*(local.z+2)"};
        if (!notation.contents.empty() || notation.sameAs)
            throw InputError("Local memory has no contents, only a length, as in [2*local].");
        argument.localLength = notation.length.empty() ? usual.at(global_.size() - 1) : notation.length;
        if (notation.raw)
            takeAsBytes(argument);
        else if (notation.length.empty() && elementsInOwn(argument) > 1 &&
                 argument.parameter.structBytes > 0 && !notation.type)
            argument.localLength += fmt::format("*{}", elementsInOwn(argument));
        localBytesOf(argument, bound_.quantities, LocalSize(global_.size(), 16));
        argument.text = fmt::format("local {}[{}]",
                                    notation.raw         ? "bytes"
                                    : argument.ofStructs ? ""
                                                         : toString(argument.type),
                                    argument.localLength);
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
        if (!argument.members.empty() && useOf(argument).single())
            return 1;
        if (argument.parameter.kind == ParameterKind::Constant)
            return std::max({constantBytes / argument.elementBytes(), argument.reach, std::size_t{1}});
        double length = lengths().usual(name) * std::max(elementsInOwn(argument), 1.0);
        if (nameHasWord(name, "hist histogram bins table lut"))
            length = std::max(length, 256.0);
        return evaluateCount(fmt::format("{:.0f}", std::ceil(length)), {});
    }

    void findReach(BoundArgument& argument) {
        const KernelParameter& parameter = argument.parameter;
        const double needed = lengths().needed(parameter.name, parameter.kind) * elementsInOwn(argument);
        argument.reach = static_cast<std::size_t>(std::clamp(std::ceil(needed), 0.0, 0x1p40));
    }

    // One without memory of its own.
    void bindPointer(BoundArgument& argument, const ArgumentNotation& notation) {
        if (!notation.length.empty())
            throw InputError("It has no memory of its own, so it takes no length.");
        argument.null = !notation.sameAs;
        argument.text = notation.sameAs ? "same:" + *notation.sameAs : "null";
        if (notation.sameAs && argument.isBuffer()) {
            findReach(argument);
            argument.count = usualLength(argument);
        }
    }

    void bindBuffer(BoundArgument& argument, const ArgumentNotation& notation) {
        const KernelParameter& parameter = argument.parameter;
        const bool fromFile = notation.contents.starts_with('@');
        if (!notation.length.empty())
            argument.count = evaluateCount(notation.length, bound_.quantities);
        // A pattern of bytes fills each byte alike.
        if (notation.raw && (argument.count % argument.elementBytes() != 0 || !fromFile))
            takeAsBytes(argument);
        if (notation.raw)
            argument.count /= argument.elementBytes();
        const std::string contents = !notation.contents.empty()           ? notation.contents
                                     : argument.ofStructs                 ? "fields"
                                     : isTally(parameter, parameter.name) ? "zeros"
                                                                          : "random";
        if (!argument.ofStructs || fromFile)
            argument.contents = parseBufferContents(contents, argument.type, bound_.quantities);
        findReach(argument);
        argument.usualCount = notation.length.empty() && !fromFile;
        if (argument.usualCount)
            argument.count = usualLength(argument);
        const std::size_t length = argument.count * (notation.raw ? argument.elementBytes() : 1);
        argument.text = fmt::format("{}[{}]:{}",
                                    notation.raw         ? "bytes"
                                    : argument.ofStructs ? ""
                                                         : toString(argument.type),
                                    length > 0 ? std::to_string(length) : "", contents);
    }

    const KernelSetup& setup_;
    const KernelLimits& kernel_;
    BoundArguments& bound_;
    std::vector<std::size_t> global_;
    std::vector<Entry> entries_;
    std::map<const BoundArgument*, StructUse> uses_;
    std::vector<std::string> buffers_;
    SizeGuesses guesses_;
    Quantities integers_;
    std::vector<std::string> lacking_;
    std::optional<BufferLengths> lengths_;
};

} // namespace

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
    Binder(setup, kernel.limits, bound, combination).bind();
    return bound;
}

std::size_t localBytesOf(const BoundArgument& argument, Quantities quantities, const LocalSize& local) {
    addRange(quantities, "local", local);
    // A length such as "local-1" comes to nothing at the smallest size, which no driver takes.
    const double count = std::clamp(evaluateWhole(argument.localLength, quantities), 1.0, 0x1p24);
    return static_cast<std::size_t>(count) * argument.elementBytes();
}

} // namespace clgauge
