#include "report/markup.h"

namespace clgauge {

Markup Markup::trusted(std::string_view markup) {
    Markup result;
    result.text_ = markup;
    return result;
}

std::string Markup::escaped(std::string_view text) {
    std::string safe;
    for (const char character : text) {
        const auto code = static_cast<unsigned char>(character);
        if (character == '&')
            safe += "&amp;";
        else if (character == '<')
            safe += "&lt;";
        else if (character == '>')
            safe += "&gt;";
        else if (character == '"')
            safe += "&quot;";
        else if (code < ' ' && character != '\n' && character != '\t' && character != '\r')
            safe += fmt::format("\\x{:02x}", code);
        else
            safe += character;
    }
    return safe;
}

} // namespace clgauge
