#include "text/strings.h"

#include <algorithm>
#include <numeric>

namespace clgauge {
namespace {

// An edit distance in which a missing letter costs least, so that "args" is nearest to "arguments".
std::size_t typingDistance(std::string_view typed, std::string_view word) {
    constexpr std::size_t wrongLetter = 4;
    std::vector<std::size_t> costs(word.size() + 1);
    std::iota(costs.begin(), costs.end(), std::size_t{0});
    for (const char letter : typed) {
        std::size_t diagonal = costs[0];
        costs[0] += wrongLetter;
        for (std::size_t at = 1; at < costs.size(); ++at) {
            const std::size_t matched = diagonal + (letter == word[at - 1] ? 0 : wrongLetter);
            diagonal = costs[at];
            costs[at] = std::min({matched, costs[at] + wrongLetter, costs[at - 1] + 1});
        }
    }
    return costs.back();
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view padding(" \t\r\n\0", 5);
    const std::size_t first = text.find_first_not_of(padding);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(padding) - first + 1);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& character : lower) {
        if (character >= 'A' && character <= 'Z')
            character = static_cast<char>(character - 'A' + 'a');
    }
    return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::optional<std::size_t> parseCount(std::string_view text) {
    std::size_t count = 0;
    const char* end = text.data() + text.size();
    const auto [rest, error] = std::from_chars(text.data(), end, count);
    if (error != std::errc() || rest != end)
        return std::nullopt;
    return count;
}

std::string_view nearestWord(std::string_view typed, const std::vector<std::string_view>& known) {
    const std::string start = lowerCase(typed.substr(0, 64));
    return std::ranges::min(known, {},
                            [&](std::string_view word) { return typingDistance(start, lowerCase(word)); });
}

void appendBounded(std::string& log, std::string_view text, std::size_t limit) {
    constexpr std::string_view gap = "\n[...]\n";
    log += text;
    if (log.size() > limit)
        log.replace(limit / 2, log.size() - limit + gap.size(), gap);
}

std::string_view fileNameIn(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

} // namespace clgauge
