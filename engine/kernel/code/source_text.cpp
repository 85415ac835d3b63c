#include "kernel/code/source_text.h"

#include "kernel/setup/macros.h"
#include "text/digest.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {

std::string withoutComments(std::string_view source) {
    std::string code(source);
    for (std::size_t at = 0; at + 1 < code.size(); ++at) {
        if (const char quote = code[at]; quote == '"' || quote == '\'') {
            for (++at; at < code.size() && code[at] != quote && code[at] != '\n'; ++at)
                at += code[at] == '\\' ? 1 : 0;
        } else if (code[at] == '/' && (code[at + 1] == '/' || code[at + 1] == '*')) {
            const std::string_view close = code[at + 1] == '/' ? "\n" : "*/";
            const std::size_t end = std::min(code.find(close, at + 2), code.size()) + close.size();
            for (; at < std::min(end, code.size()); ++at)
                code[at] = code[at] == '\n' ? '\n' : ' ';
            --at;
        }
    }
    return code;
}

std::string withoutHostCode(std::string_view source) {
    constexpr std::size_t longestDelimiter = 16;
    if (source.find("R\"") == std::string_view::npos)
        return std::string(source);
    std::string host = withoutComments(source);
    std::string kept(source);
    std::ranges::replace_if(
        kept, [](char character) { return character != '\n'; }, ' ');
    bool found = false;
    for (std::size_t at = host.find("R\""); at != std::string::npos; at = host.find("R\"", at + 1)) {
        const std::size_t length = source.substr(at + 2, longestDelimiter + 1).find('(');
        if (length == std::string_view::npos || (at > 0 && isAlphanumericOr(source[at - 1], "_\"")))
            continue;
        const std::size_t start = at + 3 + length;
        const std::size_t end = source.find(')' + std::string(source.substr(at + 2, length)) + '"', start);
        if (end == std::string_view::npos || source.find('\n', start) > end)
            continue;
        kept.replace(start, end - start, source.substr(start, end - start));
        host.replace(start, end - start, end - start, ' ');
        found = true;
    }
    const bool ownKernels =
        host.find("__kernel") != std::string::npos || host.find("kernel void") != std::string::npos;
    return found && !ownKernels ? kept : std::string(source);
}

std::vector<std::string_view> tokensOf(std::string_view code) {
    std::vector<std::string_view> tokens;
    for (std::size_t at = 0, end = 1; at < code.size(); at = end++) {
        while (isAlphanumericOr(code[at], "_") && end < code.size() && isAlphanumericOr(code[end], "_"))
            ++end;
        if (code[at] != ' ' && code[at] != '\t' && code[at] != '\n')
            tokens.push_back(code.substr(at, end - at));
    }
    return tokens;
}

std::string withPlainLineEnds(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!text.substr(at).starts_with("\r\n"))
            plain += text[at] == '\r' ? '\n' : text[at];
    }
    return plain;
}

std::string lineDirective(std::string_view name) {
    std::string literal;
    for (const char character : name)
        literal += character == '\\' ? '/' : character == '"' || character == '\n' ? '\'' : character;
    return fmt::format("#line 1 \"{}\"\n", literal);
}

// In the text, not in options, which drivers split at spaces and quotes each in their own way.
std::string withMacros(const protocol::KernelTask& task) {
    std::string source = lineDirective("-D");
    for (const Define& define : combinationOf(task.setup, task.combination))
        source += fmt::format("#define {} {}\n", define.name, define.values.front());
    source += task.source.text;
    // NVIDIA's cache of programs sees the source, but not its headers.
    for (const auto& header : task.source.headers)
        source += fmt::format("\n// {}\n", digestOf(header.second));
    return source;
}

} // namespace clgauge
