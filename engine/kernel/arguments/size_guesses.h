#pragma once

#include "kernel/expressions/expression.h"
#include "model/kernel_setup.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace clgauge {

/// What an integer parameter is taken to be.
struct SizeGuess {
    enum class Meaning {
        Extent, ///< Where the work ends along `axis`.
        Count,  ///< The same over all axes together.
        Pitch,  ///< The distance between rows that run along `axis`.
        Neutral ///< One value gives the same work as any other.
    };

    double value = 0;
    Meaning meaning = Meaning::Neutral;
    std::size_t axis = 0;
};

using SizeGuesses = std::map<std::string, SizeGuess, std::less<>>;

/// Guesses for those of the integers whose meaning the source shows, or else a name that has only one. A lane
/// of a vector is named as in "size.x". Throws InputError for a global size that cannot be used.
SizeGuesses guessSizes(const KernelSetup& setup, const KernelLimits& kernel,
                       const std::vector<std::string>& integers, const std::vector<std::string>& buffers);

/// The guess, with a pitch made to follow the width among the `known` values.
std::optional<double> guessedValue(const SizeGuesses& guesses, std::string_view name,
                                   const Quantities& known);

} // namespace clgauge
