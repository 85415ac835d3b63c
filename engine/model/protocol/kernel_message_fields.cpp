#include "model/protocol/kernel_message_fields.h"

namespace clgauge::protocol {

std::string toHex(const std::vector<std::uint8_t>& bytes) {
    const char* digits = "0123456789abcdef";
    std::string text(2 * bytes.size(), '0');
    char* next = text.data();
    for (const std::uint8_t byte : bytes) {
        *next++ = digits[byte >> 4U];
        *next++ = digits[byte & 15U];
    }
    return text;
}

std::vector<std::uint8_t> fromHex(const std::string& text) {
    json::expect(text.size() % 2 == 0, "should be pairs of hexadecimal digits");
    const auto valueOf = [](char digit) {
        json::expect((digit >= '0' && digit <= '9') || (digit >= 'a' && digit <= 'f'),
                     "should be pairs of hexadecimal digits");
        return digit <= '9' ? digit - '0' : digit - 'a' + 10;
    };
    std::vector<std::uint8_t> bytes(text.size() / 2);
    const char* next = text.data();
    for (std::uint8_t& byte : bytes) {
        byte = static_cast<std::uint8_t>(16 * valueOf(next[0]) + valueOf(next[1]));
        next += 2;
    }
    return bytes;
}

} // namespace clgauge::protocol
