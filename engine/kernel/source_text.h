#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// With spaces in place of comments, so that every line and column stays where it is.
std::string withoutComments(std::string_view source);

/// Names and numbers whole, and every other character but white space by itself.
std::vector<std::string_view> tokensOf(std::string_view code);

} // namespace clgauge
