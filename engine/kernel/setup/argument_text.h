#pragma once

#include "model/kernel_setup.h"

#include <string>
#include <string_view>

namespace clgauge {

/// "NAME=VALUE", or only the value.
KernelArgument parseKernelArgument(std::string_view text);
std::string toString(const KernelArgument& argument);

/// The raw file that fills the argument; empty without one.
std::string_view dataFileOf(const KernelArgument& argument);

} // namespace clgauge
