#include "kernel/arguments/argument_binder.h"

#include "kernel/arguments/image_arguments.h"
#include "kernel/arguments/shared_memory.h"
#include "kernel/code/source_text.h"
#include "kernel/setup/setup_sizes.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

namespace clgauge {

ArgumentBinder::ArgumentBinder(const KernelSetup& setup, const KernelLimits& kernel, BoundArguments& bound,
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

void ArgumentBinder::bind() {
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

ArgumentBinder::Turn ArgumentBinder::turnOf(const Entry& entry, const ArgumentNotation& notation) const {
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

void ArgumentBinder::checkNothingLacks(BoundArgument& argument, const ArgumentNotation& notation) const {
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

void ArgumentBinder::bindOne(const Entry& entry, const ArgumentNotation& notation) {
    BoundArgument& argument = *entry.argument;
    const ParameterKind kind = argument.parameter.kind;
    checkNothingLacks(argument, notation);
    // A null handle, as a program passes it.
    const bool zeroHandle =
        notation.raw && !notation.array && notation.contents == std::string(2 * sizeof(void*), '0');
    if (entry.whole) {
        bindMember(argument, *entry.whole, notation);
    } else if (kind == ParameterKind::Value) {
        bindValue(argument, notation);
    } else if (kind == ParameterKind::Sampler) {
        argument.sampler = parseSamplerSettings(notation.contents);
        argument.text = toString(argument.sampler);
    } else if (kind == ParameterKind::Local) {
        bindLocal(argument, notation);
    } else if (notation.sameAs || ((notation.contents == "null" || zeroHandle) && argument.isBuffer())) {
        bindPointer(argument, notation);
    } else if (argument.image) {
        bindImage(argument, notation, bound_.quantities, lengths().extents(), global_.size());
    } else {
        bindBuffer(argument, notation);
    }
}

} // namespace clgauge
