#pragma once

#include <string>
#include <string_view>

namespace clgauge {

/// Sixteen hexadecimal digits that tell contents apart. Runs store them, so the function must stay as it is.
std::string digestOf(std::string_view bytes);

/// The same for a text however it was saved: line ends, and the white space after its last line, do not
/// count.
std::string textDigestOf(std::string_view text);

} // namespace clgauge
