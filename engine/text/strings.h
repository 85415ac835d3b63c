#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

// These three know ASCII only, whatever the locale.
constexpr bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

constexpr bool isLetter(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

constexpr bool isAlphanumericOr(char character, std::string_view others) {
    return isDigit(character) || isLetter(character) || others.find(character) != std::string_view::npos;
}

/// Without the white space and NULs at either end.
std::string_view trimmed(std::string_view text);

/// Changes ASCII letters only, whatever the locale.
std::string lowerCase(std::string_view text);

/// Keeps empty parts, so there is always at least one.
std::vector<std::string_view> split(std::string_view text, char separator);

/// A whole decimal number and nothing else.
std::optional<std::size_t> parseCount(std::string_view text);

/// In decimal, or in hexadecimal after "0x". Any of `suffixes` may follow.
template <class Integer>
std::optional<Integer> parseInteger(std::string_view text, std::string_view suffixes = "ulUL") {
    const bool hex = text.starts_with("0x");
    const char* end = text.data() + (text.find_last_not_of(suffixes) + 1);
    Integer number = 0;
    const auto [rest, error] = std::from_chars(text.data() + (hex ? 2 : 0), end, number, hex ? 16 : 10);
    return error == std::errc() && rest == end ? std::optional(number) : std::nullopt;
}

/// The one of `known`, which is not empty, that `typed` most likely stands for: as a slip, or cut short.
std::string_view nearestWord(std::string_view typed, const std::vector<std::string_view>& known);

/// Appends to a log that stays within `limit` bytes by losing its middle: a compiler's first error and a
/// driver's last words both survive.
void appendBounded(std::string& log, std::string_view text, std::size_t limit = 16384);

/// What follows the last slash or backslash, whichever system the path is of.
std::string_view fileNameIn(std::string_view path);

} // namespace clgauge
