#include "kernel/setup/shareable_setup.h"

#include "text/digest.h"
#include "text/lists.h"
#include "text/strings.h"

#include <algorithm>
#include <array>
#include <vector>

namespace clgauge {
namespace {

constexpr std::string_view withheldOpening = "<withheld:";
constexpr std::size_t withheldDigits = 8;

bool consistsOf(std::string_view text, std::string_view characters) {
    return lowerCase(text).find_first_not_of(characters) == std::string::npos;
}

bool isIdentifierOr(std::string_view text, std::string_view otherCharacters) {
    return consistsOf(text, "abcdefghijklmnopqrstuvwxyz0123456789_" + std::string(otherCharacters));
}

std::string withheldAsDigest(std::string_view text) {
    if (text.starts_with(withheldOpening) && text.size() == withheldOpening.size() + withheldDigits + 1 &&
        consistsOf(text.substr(withheldOpening.size()), "0123456789abcdef>"))
        return std::string(text);
    return std::string(withheldOpening) + digestOf(text).substr(0, withheldDigits) + '>';
}

// A letter may only go on a number, as its exponent, its suffix or a hexadecimal digit.
bool isMadeOfNumbers(std::string_view value) {
    bool inNumber = false;
    return std::ranges::all_of(value, [&](const char& character) {
        const std::string_view one(&character, 1);
        inNumber = consistsOf(one, inNumber ? "0123456789.abcdefxulp" : "0123456789");
        return inNumber || consistsOf(one, ".+-*<>(){}, ");
    });
}

std::string shareableValue(std::string_view value, MacroCode code) {
    constexpr std::string_view sign = "unsigned ";
    const bool name = isIdentifierOr(value.substr(value.starts_with(sign) ? sign.size() : 0), "");
    const bool shown = code == MacroCode::Shown && value.find_first_of("/\\") == std::string_view::npos;
    return name || isMadeOfNumbers(value) || shown ? std::string(value) : withheldAsDigest(value);
}

// "NAME" or "NAME=VALUE".
std::string shareableDefinition(std::string_view text, MacroCode code) {
    const std::size_t equals = std::min(text.find('='), text.size());
    if (!isIdentifierOr(text.substr(0, equals), "(),"))
        return withheldAsDigest(text);
    if (equals == text.size())
        return std::string(text);
    return std::string(text.substr(0, equals + 1)) + shareableValue(text.substr(equals + 1), code);
}

// Spaces within double quotes belong to the word.
std::vector<std::string_view> buildOptionWords(std::string_view options) {
    std::vector<std::string_view> words;
    bool quoted = false;
    for (std::size_t start = 0, at = 0; at <= options.size(); ++at) {
        if (at == options.size() || (!quoted && consistsOf(options.substr(at, 1), " \t\r\n"))) {
            if (at > start)
                words.push_back(options.substr(start, at - start));
            start = at + 1;
        } else if (options[at] == '"') {
            quoted = !quoted;
        }
    }
    return words;
}

bool isHarmlessOption(std::string_view word) {
    constexpr auto whole = std::to_array<std::string_view>(
        {"-D", "-U", "-w", "-Werror", "-g", "-O", "-O0", "-O1", "-O2", "-O3"});
    return contains(whole, word) || (word.starts_with("-cl-") && isIdentifierOr(word, "-+=.,"));
}

} // namespace

Define shareable(const Define& define, MacroCode code) {
    return {isIdentifierOr(define.name, "(), .") ? define.name : withheldAsDigest(define.name),
            mapped(define.values, [&](const std::string& value) { return shareableValue(value, code); })};
}

std::string shareableOptions(std::string_view options, MacroCode code) {
    std::string shared;
    std::string_view before;
    for (const std::string_view word : buildOptionWords(options)) {
        shared += shared.empty() ? "" : " ";
        if (isHarmlessOption(word))
            shared += word;
        else if (before == "-D" || before == "-U")
            shared += shareableDefinition(word, code);
        else if (word.starts_with("-D") || word.starts_with("-U"))
            shared += std::string(word.substr(0, 2)) + shareableDefinition(word.substr(2), code);
        else
            shared += withheldAsDigest(word);
        before = word;
    }
    return shared;
}

} // namespace clgauge
