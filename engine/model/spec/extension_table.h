#pragma once

#include <string_view>

namespace clgauge {

/// One line on a well-known extension or OpenCL C feature. Empty for any other.
std::string_view explainExtension(std::string_view name);

} // namespace clgauge
