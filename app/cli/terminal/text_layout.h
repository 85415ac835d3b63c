#pragma once

#include "report/document/document.h"
#include "text/inert_text.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge::cli {

/// In columns. East Asian characters take two.
std::size_t displayWidth(std::string_view text);

/// Inert lines of at most `width` columns, broken at spaces where there are any. At least one.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);

/// The same for spans. Those of a line keep their tones, and have the spaces between them in their text.
std::vector<doc::Text> wrappedSpans(doc::Text text, std::size_t width);

} // namespace clgauge::cli
