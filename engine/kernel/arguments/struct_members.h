#pragma once

#include "kernel/arguments/bound_arguments.h"

#include <string>
#include <string_view>

// The fields of a struct argument, each of which is matched and bound like an argument of its own.
namespace clgauge {

/// Gives an argument whose parameter hasKnownLayout() a member for each field of a built-in type.
void addMembers(BoundArgument& argument);

/// Matches the set-up's argument `given`, whose name is such as "p.gain" or "bodies[2].place.x", with one of
/// the members, or adds one for it.
void matchMember(BoundArgument& argument, const KernelSetup& setup, std::size_t given);

/// Once all are matched: of fields that share their bytes, as in a union, only one takes a default.
void settleOverlaps(BoundArgument& argument);

/// What a kernel's source shows of a struct argument.
class StructUse {
public:
    StructUse(const KernelSetup& setup, const std::string& kernel, const KernelParameter& parameter);

    /// It is passed by value, or only the first behind its pointer is used, so it holds settings and not
    /// data.
    bool single() const { return single_; }

    /// False only where no line can touch that member.
    bool mayUse(const BoundArgument& member) const;

private:
    bool single_ = false;
    bool hidden_ = false; ///< Code that cannot be seen may get it.
    std::vector<std::string> mentioned_;
};

} // namespace clgauge
