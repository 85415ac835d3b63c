#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// Without the white space and NULs at either end.
std::string_view trimmed(std::string_view text);

/// Changes ASCII letters only, whatever the locale.
std::string lowerCase(std::string_view text);

/// Keeps empty parts, so there is always at least one.
std::vector<std::string_view> split(std::string_view text, char separator);

/// A whole decimal number and nothing else.
std::optional<std::size_t> parseCount(std::string_view text);

/// The one of `known`, which is not empty, that `typed` most likely stands for: as a slip, or cut short.
std::string_view nearestWord(std::string_view typed, const std::vector<std::string_view>& known);

/// Appends to a log that stays within `limit` bytes by losing its middle: a compiler's first error and a
/// driver's last words both survive.
void appendBounded(std::string& log, std::string_view text, std::size_t limit = 16384);

/// What follows the last slash or backslash, whichever system the path is of.
std::string_view fileNameIn(std::string_view path);

} // namespace clgauge
