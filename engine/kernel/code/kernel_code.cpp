#include "kernel/code/kernel_code.h"

#include "kernel/code/source_text.h"
#include "kernel/setup/macros.h"
#include "text/lists.h"
#include "text/strings.h"

#include <algorithm>
#include <array>
#include <set>

namespace clgauge {
namespace {

// With operators, decimal numbers and quoted text whole.
KernelCode::Tokens wholeTokensOf(std::string_view line) {
    constexpr auto operators =
        std::to_array<std::string_view>({"<=", ">=", "==", "!=", "&&", "||", "<<", ">>",  "++",  "--", "+=",
                                         "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "->"});
    KernelCode::Tokens tokens;
    const char* end = nullptr;
    char quote = 0;
    for (const std::string_view token : tokensOf(line)) {
        const bool adjacent = token.data() == end;
        end = token.data() + token.size();
        const std::string last = adjacent ? tokens.back() : "";
        const bool decimal = adjacent && isDigit(last[0]) &&
                             (token == "." || (last.ends_with('.') && token[0] >= '0' && token[0] != ';'));
        if (quote != 0) {
            quote = token[0] == quote && !last.ends_with('\\') ? '\0' : quote;
            tokens.back() += token;
        } else if (decimal || (adjacent && contains(operators, last + std::string(token)))) {
            tokens.back() += token;
        } else {
            quote = token == "\"" || token == "'" ? token[0] : '\0';
            tokens.emplace_back(token);
        }
    }
    return tokens;
}

std::size_t afterClosing(const KernelCode::Tokens& tokens, std::size_t at, std::string_view close) {
    const std::string& open = tokens[at];
    for (int depth = 0; at < tokens.size(); ++at) {
        depth += tokens[at] == open ? 1 : tokens[at] == close ? -1 : 0;
        if (depth == 0)
            return at + 1;
    }
    return tokens.size();
}

KernelCode::Tokens bodyIn(const KernelCode::Tokens& tokens, const std::string& kernel) {
    KernelCode::Tokens body;
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        if (tokens[at] != kernel || tokens[at + 1] != "(")
            continue;
        const std::size_t start = afterClosing(tokens, at + 1, ")");
        if (start == tokens.size() || tokens[start] != "{")
            continue;
        if (!body.empty())
            return {};
        body.assign(tokens.data() + start, tokens.data() + afterClosing(tokens, start, "}"));
    }
    return body;
}

void addMacrosOfOptions(KernelCode& code, std::string_view options) {
    bool follows = false;
    for (std::string_view word : split(options, ' ')) {
        if (word.starts_with("-D")) {
            word.remove_prefix(2);
            follows = true;
        }
        if (const std::size_t equals = word.find('='); follows && equals != std::string_view::npos)
            code.macros[std::string(word.substr(0, equals))] = wholeTokensOf(word.substr(equals + 1));
        follows = follows && word.empty();
    }
}

} // namespace

KernelCode kernelCodeOf(const KernelSetup& setup, const std::string& kernel, std::size_t combination) {
    std::string text = withoutComments(withoutHostCode(setup.source));
    for (std::size_t at = text.find("\\\n"); at != std::string::npos; at = text.find("\\\n", at))
        text.replace(at, 2, "  ");

    KernelCode code;
    KernelCode::Tokens tokens;
    std::set<std::string> uncertain;
    for (const std::string_view line : split(text, '\n')) {
        const KernelCode::Tokens words = wholeTokensOf(line);
        if (words.size() < 2 || words[0] != "#") {
            tokens.insert(tokens.end(), words.begin(), words.end());
        } else if (words[1].starts_with("if") || words[1] == "endif") {
            tokens.emplace_back(words[1] == "endif" ? "#endif" : "#if");
        } else if (words[1] == "define" && words.size() > 2) {
            const bool takesParameters = line.find(words[2] + '(') != std::string_view::npos;
            if (!code.macros.try_emplace(words[2], words.begin() + 3, words.end()).second || takesParameters)
                uncertain.insert(words[2]);
        }
    }
    for (const std::string& name : uncertain)
        code.macros.erase(name);
    addMacrosOfOptions(code, setup.options);
    for (const Define& define : combinationOf(setup, combination))
        code.macros[define.name] = wholeTokensOf(define.values.front());
    // Only a generator writes more, and following it would take seconds.
    constexpr std::size_t longestBody = 20000;
    if (KernelCode::Tokens body = bodyIn(tokens, kernel); body.size() <= longestBody)
        code.body = std::move(body);
    return code;
}

std::vector<std::string> wordsOfName(std::string_view name) {
    std::vector<std::string> words(1);
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (name[at] == '_' || (at > 0 && name[at - 1] >= 'a' && name[at] < 'a'))
            words.emplace_back();
        if (name[at] != '_')
            words.back() += lowerCase(name.substr(at, 1));
    }
    std::erase(words, "");
    return words;
}

bool nameHasWord(std::string_view name, std::string_view words) {
    const std::vector<std::string> own = wordsOfName(name);
    const std::vector<std::string_view> wanted = split(words, ' ');
    return std::find_first_of(own.begin(), own.end(), wanted.begin(), wanted.end(),
                              [](const std::string& word, std::string_view other) {
                                  return other.size() < 4 ? word == other : word.ends_with(other);
                              }) != own.end();
}

bool nameIsOneOf(std::string_view name, std::string_view names) {
    std::string plain = lowerCase(name);
    std::erase(plain, '_');
    return contains(split(names, ' '), plain);
}

} // namespace clgauge
