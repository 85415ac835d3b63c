#pragma once

#include "kernel/expressions/expression.h"
#include "model/kernel_setup.h"

#include <string_view>
#include <vector>

// Sizes with a number for each dimension. Everything here throws InputError.
namespace clgauge {

/// Of "1920x1080", "1920,1080" or "width/2 x height". Each is from 1 to 2^32.
std::vector<std::size_t> imageExtentsIn(std::string_view text, const Quantities& quantities);

/// With a number for each dimension of the global size, which is zero unless the set-up has an offset.
std::vector<std::size_t> globalOffsetOf(const KernelSetup& setup, std::size_t combination);

} // namespace clgauge
