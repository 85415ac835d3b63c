#pragma once

#include "kernel/code/code_value.h"
#include "kernel/code/kernel_code.h"

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace clgauge {

/// What a walk through a kernel's body starts from.
struct WalkStart {
    std::map<std::string, CodeValue> parameters;
    std::array<Polynomial, 3> ids; ///< The work-item's: numbers, or idUnknown().
    std::vector<std::size_t> global;
    std::array<double, 3> offset{};
    LocalSize local;        ///< Empty unless the kernel requires one.
    bool lastTurns = false; ///< Each loop is taken in its last turn, not in its first.
};

/// A comparison that decides whether something is done.
struct CodeTest {
    enum class Use {
        Guard,  ///< Work is done only where it holds.
        Choice, ///< One thing is done where it holds, and another elsewhere.
        Loop,
    };

    Polynomial difference; ///< It holds where this is below zero.
    Use use = Use::Guard;
};

/// A read or a write through a pointer parameter.
struct CodeAccess {
    CodeValue place;
    bool certain = true; ///< No condition that the walk could not decide stands before it.
    bool complete =
        true; ///< Nothing beyond this place is touched along with it, as by other turns of a loop.
    std::set<std::string> guardedBy; ///< The unknowns of the guards that it stands behind.
};

struct CodeWalk {
    std::vector<CodeTest> tests;
    std::vector<CodeAccess> accesses;
};

/// The unknown that stands for a work-item's global id. Like all but the parameters', its name starts with #.
std::string idUnknown(std::size_t axis);
/// Stands for what a function or a macro of the user's makes of integers that are known.
inline const std::string callUnknown = "#call";

/// Follows the integers and pointers of one work-item through the body once. What it does not understand
/// becomes an unknown value, and never an error.
CodeWalk walkThrough(const KernelCode& code, const WalkStart& start);

} // namespace clgauge
