#include "cli/terminal/text_layout.h"

#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge::cli {
namespace {

/// The bytes of the character that starts the text.
std::string_view firstCharacter(std::string_view text) {
    std::size_t size = 1;
    while (size < text.size() && size < 4 && static_cast<unsigned char>(text[0]) >= 0xc0 &&
           (static_cast<unsigned char>(text[size]) & 0xc0U) == 0x80)
        ++size;
    return text.substr(0, size);
}

/// How many bytes make up the first line.
std::size_t firstLine(std::string_view text, std::size_t width) {
    std::size_t end = 0;
    for (std::size_t used = 0; end < text.size();) {
        const std::string_view character = firstCharacter(text.substr(end));
        used += displayWidth(character);
        if (used > width && end > 0) {
            const std::size_t space = text.rfind(' ', end);
            return space != std::string_view::npos && space > 0 ? space : end;
        }
        end += character.size();
    }
    return end;
}

} // namespace

// fmt pads by display width, so the padding that it leaves out is the width.
std::size_t displayWidth(std::string_view text) {
    const std::size_t field = 2 * text.size() + 1;
    return field + text.size() - fmt::formatted_size("{:{}}", text, field);
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
    const std::string safe = inert(text);
    std::vector<std::string> lines;
    for (std::string_view rest : split(safe, '\n')) {
        do {
            const std::size_t size = rest.size() <= width ? rest.size() : firstLine(rest, width);
            lines.emplace_back(rest.substr(0, size));
            rest.remove_prefix(std::min(rest.find_first_not_of(' ', size), rest.size()));
        } while (!rest.empty());
    }
    return lines;
}

std::vector<doc::Text> wrappedSpans(doc::Text text, std::size_t width) {
    std::string whole;
    for (doc::Span& span : text) {
        span.text = (whole.empty() || span.text.empty() ? "" : " ") + inert(span.text);
        whole += span.text;
    }
    std::vector<doc::Text> lines;
    std::size_t to = 0;
    for (const std::string& line : wrapped(whole, width)) {
        const std::size_t from = whole.find(line, to);
        to = from + line.size();
        std::size_t end = 0;
        for (doc::Span& span : lines.emplace_back(text)) {
            const std::size_t start = std::clamp(end, from, to);
            end += span.text.size();
            span.text = whole.substr(start, std::clamp(end, from, to) - start);
        }
    }
    return lines;
}

} // namespace clgauge::cli
