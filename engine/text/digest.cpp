#include "text/digest.h"

#include <fmt/core.h>

namespace clgauge {

// FNV-1a.
std::string digestOf(std::string_view bytes) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : bytes)
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    return fmt::format("{:016x}", hash);
}

std::string textDigestOf(std::string_view text) {
    std::string plain(text.substr(0, text.find_last_not_of(" \t\r\n") + 1));
    std::erase(plain, '\r');
    return digestOf(plain);
}

} // namespace clgauge
