#pragma once

#include "kernel/expressions/expression.h"
#include "model/kernel_setup.h"

#include <string>
#include <vector>

// The sizes that a set-up gives as text. All but the first throw InputError.
namespace clgauge {

/// The macros of this combination whose values are numbers.
Quantities macroQuantities(const KernelSetup& setup, std::size_t combination);

std::vector<std::size_t> globalSizeOf(const KernelSetup& setup, std::size_t combination);

/// In each dimension the largest over all combinations, so that they can all work on the same data.
std::vector<std::size_t> largestGlobalSize(const KernelSetup& setup);

/// Takes what --local-size does: "auto", "driver", "sweep" and sizes, or one size in terms of the set-up's
/// macros.
void setLocalSizes(KernelSetup& setup, const std::vector<std::string>& words);

/// The set-up's local sizes, or the one that its macros give in this combination.
std::vector<LocalSizeRequest> localSizesOf(const KernelSetup& setup, std::size_t combination);

} // namespace clgauge
