#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// Splits a typed command at white space, but not between single or double quotes. No shell is involved, so
/// nothing is expanded. Throws InputError, with a sentence that starts with `subject`.
std::vector<std::string> splitWords(std::string_view typed, std::string_view subject);

} // namespace clgauge
