#pragma once

#include "model/kernel_setup.h"

#include <string>
#include <string_view>

// A macro's value or a build option can be a piece of source or a path. What is not known to be neither is
// exported as "<withheld:1a2b3c4d>", a digest by which comparisons still tell values apart.
namespace clgauge {

/// Whether a macro's value may be a piece of source. It may never have a slash.
enum class MacroCode { Withheld, Shown };

/// Numbers, sums of numbers and single names pass.
Define shareable(const Define& define, MacroCode code = MacroCode::Withheld);

/// The -cl- options, those for warnings and optimisation, and macros as above pass.
std::string shareableOptions(std::string_view options, MacroCode code = MacroCode::Withheld);

} // namespace clgauge
