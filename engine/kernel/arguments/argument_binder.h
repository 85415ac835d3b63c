#pragma once

#include "kernel/arguments/argument_notation.h"
#include "kernel/arguments/bound_arguments.h"
#include "kernel/arguments/buffer_lengths.h"
#include "kernel/arguments/size_guesses.h"
#include "kernel/arguments/struct_members.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// The work of bindArguments(): it gives matched arguments their values, each after those that it may use.
class ArgumentBinder {
public:
    ArgumentBinder(const KernelSetup& setup, const KernelLimits& kernel, BoundArguments& bound,
                   std::size_t combination);

    void bind();

private:
    /// What is typed may use a default, as "stride=width+16" does, and other defaults follow what is typed.
    enum class Turn { Guessed, Typed, Derived, Memory };

    /// A struct comes after its members, in the last turn.
    struct Entry {
        BoundArgument* argument;
        const BoundArgument* whole; ///< The struct that it is a member of.
    };

    const StructUse& useOf(const BoundArgument& whole) const { return uses_.at(&whole); }
    Turn turnOf(const Entry& entry, const ArgumentNotation& notation) const;
    void checkNothingLacks(BoundArgument& argument, const ArgumentNotation& notation) const;
    void bindOne(const Entry& entry, const ArgumentNotation& notation);

    // Values and fields, in bind_values.cpp.
    /// What guessSizes() calls each lane of an integer argument. Nothing for any other argument.
    static std::vector<std::string> integerNamesOf(const BoundArgument& argument);
    std::string guessFor(BoundArgument& argument) const;
    /// For guesses, lengths and expressions.
    void noteNumbers(const BoundArgument& argument);
    void bindValue(BoundArgument& argument, const ArgumentNotation& notation);
    /// Empty where it keeps what the struct has from a file, or what another member puts there.
    std::string defaultOf(BoundArgument& member, const BoundArgument& whole) const;
    void bindMember(BoundArgument& member, const BoundArgument& whole, const ArgumentNotation& notation);

    // Pointers, in bind_pointers.cpp.
    static bool isTally(const KernelParameter& parameter, std::string_view name);
    void bindLocal(BoundArgument& argument, const ArgumentNotation& notation) const;
    /// Once all integers have their values.
    const BufferLengths& lengths();
    std::size_t usualLength(const BoundArgument& argument);
    void findReach(BoundArgument& argument);
    /// One without memory of its own.
    void bindPointer(BoundArgument& argument, const ArgumentNotation& notation);
    void bindBuffer(BoundArgument& argument, const ArgumentNotation& notation);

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

} // namespace clgauge
