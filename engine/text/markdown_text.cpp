#include "text/markdown_text.h"

#include "text/inert_text.h"
#include "text/strings.h"

#include <algorithm>

namespace clgauge {
namespace {

/// Whether the character means something to Markdown where it stands.
bool isMarkdownSyntax(std::string_view before, char character, std::string_view after) {
    const bool endsWord = after.empty() || after.front() == ' ';
    const bool numbersList =
        endsWord && !before.empty() && before.find_first_not_of("0123456789") == std::string_view::npos;
    switch (character) {
    case '-':
    case '+':
    case '=':
        return before.empty();
    case ')':
        return numbersList;
    case '.':
        return numbersList || (before.size() >= 3 && lowerCase(before.substr(before.size() - 3)) == "www");
    case ':':
        return before.empty() || after.starts_with("//");
    default:
        return std::string_view("\\`*_[]<>|&~#!$@").find(character) != std::string_view::npos;
    }
}

} // namespace

std::string markdownText(std::string_view text) {
    const std::string safe = inertLine(text);
    const std::string_view line = trimmed(safe);
    std::string escaped;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const std::string_view after = line.substr(at + 1);
        if (isMarkdownSyntax(line.substr(0, at), line[at], after))
            escaped += '\\';
        escaped += line[at];
        // Addresses, mentions and issue numbers are found after escapes are gone. A word joiner parts them.
        if ((line[at] == '@' || line[at] == '#') && !after.empty() && after.front() != ' ')
            escaped += "&#8288;";
    }
    return escaped;
}

std::string markdownBlock(std::string_view text) {
    const std::string safe = inert(text, '\t');
    std::size_t longest = 2;
    std::size_t ticks = 0;
    for (const char character : safe) {
        ticks = character == '`' ? ticks + 1 : 0;
        longest = std::max(longest, ticks);
    }
    const std::string fence(longest + 1, '`');
    return fence + "text\n" + safe + (safe.ends_with('\n') ? "" : "\n") + fence + '\n';
}

} // namespace clgauge
