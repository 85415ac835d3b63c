#pragma once

#include <cstddef>
#include <string_view>

// A newer clgauge may store a name that this one lacks. Such a word becomes a value of its enumeration beyond
// the named ones, so that every view shows it and every file keeps it.
namespace clgauge {

/// Beyond every named value of any enumeration.
inline constexpr int firstUnknownWord = 1000;

/// The same word always gets the same number. Throws InputError past the limits on length and count.
int numberUnknownWord(std::string_view word);

/// Valid for as long as the program runs.
std::string_view unknownWord(int number);

template <class Enum>
constexpr bool isKnown(Enum value) {
    return static_cast<int>(value) < firstUnknownWord;
}

/// For tables and lists that have a place for each named value only.
template <class Enum>
constexpr Enum knownOr(Enum value, Enum otherwise) {
    return isKnown(value) ? value : otherwise;
}

} // namespace clgauge
