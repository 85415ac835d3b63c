#include "text/split_words.h"

#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/format.h>

#include <utility>

namespace clgauge {

std::vector<std::string> splitWords(std::string_view typed, std::string_view subject) {
    std::vector<std::string> words;
    bool inWord = false;
    char quote = '\0';
    for (std::size_t at = 0; at < typed.size(); ++at) {
        const char character = typed[at];
        if (quote == '\0' && trimmed({&character, 1}).empty()) {
            inWord = false;
            continue;
        }
        if (!std::exchange(inWord, true))
            words.emplace_back();
        // Before anything else a backslash is itself, as in a Windows path.
        const std::string_view escapable = quote == '\0' ? "\"' " : quote == '"' ? "\"" : "";
        if (character == '\\' && at + 1 < typed.size() &&
            escapable.find(typed[at + 1]) != std::string_view::npos)
            words.back() += typed[++at];
        else if (quote == '\0' ? character == '"' || character == '\'' : character == quote)
            quote = quote == '\0' ? character : '\0';
        else
            words.back() += character;
    }
    if (quote != '\0')
        throw InputError(fmt::format("{} has a {} that is never closed.", subject, quote));
    return words;
}

} // namespace clgauge
