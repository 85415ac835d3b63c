#pragma once

#include "model/kernel_setup.h"

#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// The macros with one value each. The last macro changes fastest.
std::vector<Define> combinationOf(const KernelSetup& setup, std::size_t index);

/// "TILE=16 WIDTH=4": the swept macros only, so empty where there is one combination.
std::string combinationName(const KernelSetup& setup, std::size_t index);

/// The combination that has this combinationName().
std::size_t combinationNamed(const KernelSetup& setup, std::string_view name);

/// "NAME", "NAME=VALUE" or "NAME=8,16,32". Throws InputError.
Define parseDefine(std::string_view text);
std::string toString(const Define& define);

} // namespace clgauge
