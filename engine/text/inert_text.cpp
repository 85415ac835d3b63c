#include "text/inert_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

namespace clgauge {
namespace {

struct CodePoint {
    std::uint32_t value = 0;
    std::size_t bytes = 1;
};

std::optional<CodePoint> firstCodePoint(std::string_view text) {
    const std::uint32_t lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80)
        return CodePoint{lead};
    const std::size_t bytes = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (lead < 0xc0 || lead > 0xf4 || text.size() < bytes)
        return std::nullopt;
    std::uint32_t value = lead & (0x7fU >> bytes);
    for (const char byte : text.substr(1, bytes - 1)) {
        if ((static_cast<unsigned char>(byte) & 0xc0U) != 0x80)
            return std::nullopt;
        value = value << 6U | (static_cast<unsigned char>(byte) & 0x3fU);
    }
    constexpr std::array<std::uint32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
    if (value < least.at(bytes) || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return std::nullopt;
    return CodePoint{value, bytes};
}

/// Unicode's Bidi_Control characters, and its separators of lines and paragraphs.
bool steersLayout(std::uint32_t code) {
    return code == 0x61c || code == 0x200e || code == 0x200f || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

} // namespace

std::string inert(std::string_view text, char tab) {
    std::string safe;
    safe.reserve(text.size());
    while (!text.empty()) {
        const std::optional<CodePoint> decoded = firstCodePoint(text);
        const auto [code, bytes] = decoded.value_or(CodePoint{static_cast<unsigned char>(text.front())});
        if (code == '\t')
            safe += tab;
        else if (steersLayout(code))
            safe += fmt::format("\\u{:04x}", code);
        else if (decoded && (code == '\n' || (code >= ' ' && code <= '~') || code >= 0xa0))
            safe += text.substr(0, bytes);
        else if (!text.starts_with("\r\n"))
            safe += fmt::format("\\x{:02x}", code);
        text.remove_prefix(bytes);
    }
    return safe;
}

std::string inertLine(std::string_view text) {
    std::string line = inert(text);
    std::replace(line.begin(), line.end(), '\n', ' ');
    return line;
}

} // namespace clgauge
