#pragma once

#include "kernel/expressions/element_type.h"
#include "kernel/expressions/expression.h"

#include <span>
#include <string>

namespace clgauge {

/// What a buffer holds before each launch.
struct BufferContents {
    enum class Kind { Same, Random, Ramp, File };

    Kind kind = Kind::Same;
    double low = 0;  ///< The value itself, for Same.
    double high = 0; ///< Integers may reach it; floating-point numbers stay below.
    std::string file;
};

/// A number for a lane of this type. Throws InputError.
double evaluateFor(const ElementType& type, std::string_view expression, const Quantities& quantities);

/// Takes "zeros", "ramp", "random", "random:LOW..HIGH", "@FILE" or a number. Throws InputError.
BufferContents parseBufferContents(std::string_view text, const ElementType& type,
                                   const Quantities& quantities);

/// For any kind but File. The same on every machine, and for every width of vector. Random contents differ
/// from seed to seed.
void fillBuffer(std::span<std::uint8_t> bytes, const ElementType& type, const BufferContents& contents,
                std::uint64_t seed);

} // namespace clgauge
