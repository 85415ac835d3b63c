#pragma once

#include "kernel/expressions/element_type.h"
#include "kernel/expressions/expression.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The bytes of what is passed by value. Both throw InputError.
namespace clgauge {

struct TypedValue {
    std::vector<std::uint8_t> bytes;
    std::string text; ///< "int[3]:1,2,3".
};

/// From one expression for all lanes, one for each lane of an element, or one for each lane of them all.
TypedValue valueFromNumbers(std::string_view text, const ElementType& type, std::size_t elements,
                            const Quantities& quantities);

/// From two hexadecimal digits for each, in the order of memory.
std::vector<std::uint8_t> bytesFromDigits(std::string_view text);

} // namespace clgauge
