#pragma once

#include <string>
#include <string_view>

namespace clgauge {

/// Valid UTF-8 in which whatever a terminal or a text layout would obey is spelt out: ESC becomes "\x1b", a
/// right-to-left override "\u202e", and a byte that is not UTF-8 "\xff". Line breaks stay, as "\n".
std::string inert(std::string_view text, char tab = ' ');

/// The same, with spaces for line breaks.
std::string inertLine(std::string_view text);

} // namespace clgauge
