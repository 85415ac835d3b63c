#include "supervisor/hosts/host_names.h"

#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace clgauge {
namespace {

constexpr std::size_t longestHostName = 255;

bool madeOf(std::string_view text, std::string_view punctuation) {
    return std::ranges::all_of(text,
                               [&](char character) { return isAlphanumericOr(character, punctuation); });
}

void checkNameLength(std::size_t length) {
    if (length > longestHostName)
        throw InputError(fmt::format("A machine's name has at most {} characters.", longestHostName));
}

[[noreturn]] void refuseSoManyNames() {
    throw InputError(fmt::format("That names more machines than the limit of {}.", mostMachines));
}

/// What stands between a pair of brackets. The first number of a range gives the width of the others.
std::vector<std::string> numbersOfRanges(std::string_view ranges) {
    std::vector<std::string> numbers;
    for (const std::string_view range : split(ranges, ',')) {
        const std::string_view low = range.substr(0, range.find('-'));
        const auto first = parseCount(low);
        const auto last = parseCount(range.substr(range.find('-') + 1));
        if (!first || !last || *first > *last)
            throw InputError(fmt::format("\"[{}]\" is no range of machines. Brackets hold numbers and rising "
                                         "ranges of numbers, as in node[01-04,09].",
                                         ranges.substr(0, longestHostName)));
        if (*last - *first >= mostMachines - numbers.size())
            refuseSoManyNames();
        checkNameLength(low.size());
        for (std::size_t step = 0; step <= *last - *first; ++step)
            numbers.push_back(fmt::format("{:0{}}", *first + step, low.size()));
    }
    return numbers;
}

std::vector<std::string> expandHostPattern(std::string_view pattern) {
    std::vector<std::string> names(1);
    while (!pattern.empty()) {
        const std::size_t close = pattern.starts_with('[') ? pattern.find(']') : std::string_view::npos;
        const bool bracketed = close != std::string_view::npos;
        const std::string_view piece = pattern.substr(0, bracketed ? close + 1 : pattern.find('[', 1));
        pattern.remove_prefix(piece.size());
        // Brackets round a colon are those of an IPv6 address.
        const std::vector<std::string> endings = bracketed && piece.find(':') == std::string_view::npos
                                                     ? numbersOfRanges(piece.substr(1, close - 1))
                                                     : std::vector{std::string(piece)};
        if (names.size() * endings.size() > mostMachines)
            refuseSoManyNames();
        for (const std::string& beginning : std::exchange(names, {})) {
            for (const std::string& ending : endings) {
                checkNameLength(beginning.size() + ending.size());
                names.push_back(beginning + ending);
            }
        }
    }
    return names;
}

} // namespace

// ssh and adb hand their arguments to a shell, and a ProxyCommand puts the name into one. So a name holds
// nothing that any shell acts on, and none of its parts can pass for an option.
std::string checkedHostName(std::string_view typed) {
    checkNameLength(typed.size());
    std::string name(typed);
    const std::size_t start = name.rfind('@') + 1;
    const bool ipv6 = std::count(name.begin(), name.end(), ':') > 1;
    if (ipv6 && name[start] == '[' && name.back() == ']')
        name.erase(start, 1).pop_back();
    const auto sound = [&](std::string_view part) {
        return !part.empty() && madeOf(part.substr(0, 1), "_:") && madeOf(part, ipv6 ? "._-+:%" : "._-+:");
    };
    const std::vector<std::string_view> parts = split(name, '@');
    if (!std::ranges::all_of(parts, sound))
        throw InputError(
            fmt::format("\"{}\" cannot be a machine's name. A name is made of letters, digits and "
                        ". _ - + : and starts with a letter or a digit, as in gpu1, "
                        "me@gpu1.example.org or 2001:db8::1.",
                        typed));
    return name;
}

std::vector<std::string> expandHostList(std::string_view list) {
    std::vector<std::string> names;
    bool inBrackets = false;
    for (std::size_t start = 0, at = 0; at <= list.size(); ++at) {
        if (at < list.size() && (inBrackets || list[at] != ',')) {
            inBrackets = list[at] == '[' || (inBrackets && list[at] != ']');
            continue;
        }
        if (const std::string_view pattern = trimmed(list.substr(start, at - start)); !pattern.empty()) {
            for (const std::string& name : expandHostPattern(pattern))
                names.push_back(checkedHostName(name));
        }
        if (names.size() > mostMachines)
            refuseSoManyNames();
        start = at + 1;
    }
    if (names.empty())
        throw InputError(fmt::format("\"{}\" names no machine.", list));
    return names;
}

} // namespace clgauge
