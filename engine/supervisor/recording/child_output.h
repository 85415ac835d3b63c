#pragma once

#include <string>
#include <string_view>

namespace clgauge {

/// Keeps the last 16 KiB, from the start of a character.
inline void appendToTail(std::string& tail, std::string_view text) {
    constexpr std::size_t kept = 16384;
    tail += text;
    if (tail.size() <= kept)
        return;
    std::size_t start = tail.size() - kept;
    while (start < tail.size() && (tail[start] & 0xC0) == 0x80)
        ++start;
    tail.erase(0, start);
}

} // namespace clgauge
