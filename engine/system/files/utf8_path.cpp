#include "system/files/utf8_path.h"

#include "text/input_error.h"

#include <fmt/core.h>

namespace clgauge {

std::filesystem::path pathFromUtf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string toUtf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

void refuseFile(std::string_view verb, const std::filesystem::path& path, std::string_view cause) {
    throw InputError(fmt::format("Cannot {} \"{}\": {}.", verb, toUtf8(path), cause));
}

} // namespace clgauge
