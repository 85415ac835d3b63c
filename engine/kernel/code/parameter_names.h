#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// In lower case: "numRows" and "num_rows" both give "num" and "rows".
std::vector<std::string> wordsOfName(std::string_view name);

/// Whether the name has one of these words, which are parted by spaces. A long one may end another: "nrows".
bool nameHasWord(std::string_view name, std::string_view words);

/// Whether the whole name is one of these, whatever its capitals and underscores.
bool nameIsOneOf(std::string_view name, std::string_view names);

} // namespace clgauge
