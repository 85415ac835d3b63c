#pragma once

#include <cstdint>

namespace clgauge {

/// A permutation in which every bit affects all. Runs store sums that are made with it, so it must stay as it
/// is.
constexpr std::uint64_t scrambled(std::uint64_t word) {
    word = (word ^ (word >> 32U)) * 0x9E3779B97F4A7C15U;
    word = (word ^ (word >> 29U)) * 0xD6E8FEB86659FD93U;
    return word ^ (word >> 32U);
}

} // namespace clgauge
