#pragma once

#include <string>
#include <string_view>

namespace clgauge {

/// One line of Markdown that shows the text as it is, wherever it is put: in a table, a heading or at the
/// start of a line. It links to nothing, and on a forge it mentions no user and no issue.
std::string markdownText(std::string_view text);

/// A fenced block, which nothing in the text can close.
std::string markdownBlock(std::string_view text);

} // namespace clgauge
