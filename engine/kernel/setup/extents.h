#pragma once

#include "kernel/expressions/expression.h"
#include "model/kernel_setup.h"

#include <string>
#include <string_view>
#include <vector>

// Sizes with a number for each dimension. Everything here throws InputError.
namespace clgauge {

/// Of "1920x1080", "1920,1080" or "width/2 x height". Each is from 1 to 2^32.
std::vector<std::size_t> imageExtentsIn(std::string_view text, const Quantities& quantities);

/// With a number for each dimension of the global size, which is zero unless the set-up has an offset.
std::vector<std::size_t> globalOffsetOf(const KernelSetup& setup, std::size_t combination);

/// The global size as it was typed, and any offset: "1918x1078 from 1x1". Never throws.
std::string rangeTextOf(const KernelSetup& setup);

} // namespace clgauge
