#pragma once

#include "kernel/arguments/argument_notation.h"
#include "kernel/arguments/bound_arguments.h"

#include <array>

// Both throw InputError.
namespace clgauge {

/// Gives an image its type and its format: the one that is stated, or else the one that its calls need.
void chooseImageFormat(BoundArgument& argument, const ArgumentNotation& notation);

/// Gives it its size and its contents. `range` is how far the work goes in each of the launch's `dimensions`.
void bindImage(BoundArgument& argument, const ArgumentNotation& notation, const Quantities& quantities,
               const std::array<double, 3>& range, std::size_t dimensions);

} // namespace clgauge
