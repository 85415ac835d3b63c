#pragma once

#include <string_view>

namespace clgauge {

/// clgauge's own version, such as "0.1.0".
std::string_view version();

} // namespace clgauge
