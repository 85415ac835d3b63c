#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace clgauge {

/// Sixteen hexadecimal digits that tell contents apart. Runs store them, so the function must stay as it is.
std::string digestOf(std::string_view bytes);

/// The same for a text however it was saved: line ends, and the white space after its last line, do not
/// count.
std::string textDigestOf(std::string_view text);

/// A permutation in which every bit affects all. Runs store sums that are made with it, so it must stay as it
/// is.
constexpr std::uint64_t scrambled(std::uint64_t word) {
    word = (word ^ (word >> 32U)) * 0x9E3779B97F4A7C15U;
    word = (word ^ (word >> 29U)) * 0xD6E8FEB86659FD93U;
    return word ^ (word >> 32U);
}

} // namespace clgauge
