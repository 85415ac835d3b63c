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

/// The name or the expression without the "_cl_" that PoCL puts before a parameter which is called like a
/// built-in function, such as "step" or "length".
std::string withOwnNames(std::string_view text);

} // namespace clgauge
