#pragma once

#include "model/kernel_setup.h"

#include <map>
#include <string>
#include <vector>

namespace clgauge {

/// As much of one kernel as can be seen in its source without a compiler.
struct KernelCode {
    using Tokens = std::vector<std::string>;

    /// With its braces. Of directives, only "#if" and "#endif" are left. Empty unless the source has exactly
    /// one definition.
    Tokens body;
    /// Those without parameters that have one definition only, or one from -D.
    std::map<std::string, Tokens> macros;
};

KernelCode kernelCodeOf(const KernelSetup& setup, const std::string& kernel, std::size_t combination);

} // namespace clgauge
