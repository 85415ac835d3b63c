#pragma once

#include "kernel/arguments/bound_arguments.h"

#include <cstdint>
#include <string>
#include <vector>

namespace clgauge {

/// As much of an output as has one type.
struct OutputPart {
    std::string name; ///< "out", or "bodies.mass".
    ElementType type;
    std::vector<std::uint8_t> bytes;
};

/// For structs, a part for each field, without the padding, which may hold anything. Else the whole.
std::vector<OutputPart> outputPartsOf(const BoundArgument& argument, std::vector<std::uint8_t> whole);

} // namespace clgauge
