#pragma once

#include "model/kernel_setup.h"

#include <map>
#include <string>
#include <string_view>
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

/// In lower case: "numRows" and "num_rows" both give "num" and "rows".
std::vector<std::string> wordsOfName(std::string_view name);

/// Whether the name has one of these words, which are parted by spaces. A long one may end another: "nrows".
bool nameHasWord(std::string_view name, std::string_view words);

/// Whether the whole name is one of these, whatever its capitals and underscores.
bool nameIsOneOf(std::string_view name, std::string_view names);

} // namespace clgauge
