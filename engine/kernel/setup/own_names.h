#pragma once

#include <string>
#include <string_view>

namespace clgauge {

/// The name or the expression without the "_cl_" that PoCL puts before a parameter which is called like a
/// built-in function, such as "step" or "length".
std::string withOwnNames(std::string_view text);

} // namespace clgauge
