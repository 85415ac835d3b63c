#include "report/document/markup.h"

#include "text/inert_text.h"

namespace clgauge {

Markup Markup::trusted(std::string_view markup) {
    Markup result;
    result.text_ = markup;
    return result;
}

std::string Markup::escaped(std::string_view text) {
    std::string safe;
    for (const char character : inert(text, '\t')) {
        if (character == '&')
            safe += "&amp;";
        else if (character == '<')
            safe += "&lt;";
        else if (character == '>')
            safe += "&gt;";
        else if (character == '"')
            safe += "&quot;";
        else
            safe += character;
    }
    return safe;
}

} // namespace clgauge
