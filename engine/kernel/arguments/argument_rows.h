#pragma once

#include "kernel/arguments/bound_arguments.h"

#include <string>
#include <vector>

namespace clgauge {

/// One of a kernel's arguments, to show and to edit.
struct ArgumentRow {
    std::string name;     ///< Its position, from "0", where neither the driver nor the user names it.
    std::string declared; ///< "global const float*". Empty where the driver cannot tell.
    std::string value;    ///< In full: "float[1048576]:random". As typed where it has a problem.
    bool given = false;   ///< By the user, rather than a default.
    std::string problem;  ///< A sentence: an unsupported type, a mistake, or that it has to be typed.
    ValueOrigin origin = ValueOrigin::Stated;
    bool field = false; ///< Of the struct in an earlier row: "p.gain".

    bool operator==(const ArgumentRow&) const = default;
};

/// A row for each parameter and each of its fields, then one for each of the set-up's arguments that matches
/// none. Never throws.
std::vector<ArgumentRow> argumentRows(const KernelSetup& setup, const BuiltKernel& kernel);

/// Gives that row of argumentRows() a value, or with empty text its default again.
void setArgument(KernelSetup& setup, const BuiltKernel& kernel, std::size_t row, std::string_view text);

/// Replaces the set-up's argument of that name, or for one without a name that at `position`, or adds it.
void overrideArgument(KernelSetup& setup, KernelArgument argument, std::size_t position);

} // namespace clgauge
