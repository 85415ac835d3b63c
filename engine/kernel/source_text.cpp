#include "kernel/source_text.h"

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

std::vector<std::string_view> tokensOf(std::string_view code) {
    const auto inWord = [](char character) {
        return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
               (character >= '0' && character <= '9') || character == '_';
    };
    std::vector<std::string_view> tokens;
    for (std::size_t at = 0, end = 1; at < code.size(); at = end++) {
        while (inWord(code[at]) && end < code.size() && inWord(code[end]))
            ++end;
        if (code[at] != ' ' && code[at] != '\t' && code[at] != '\n')
            tokens.push_back(code.substr(at, end - at));
    }
    return tokens;
}

// In the text, not in options, which drivers split at spaces and quotes each in their own way.
ExpandedSource withMacros(const protocol::KernelTask& task) {
    ExpandedSource source{.spans = {{1, "-D", 1}}};
    const std::vector<Define> defines = combinationOf(task.setup, task.combination);
    for (const Define& define : defines)
        source.text += fmt::format("#define {} {}\n", define.name, define.values.front());
    source.text += task.source.text;
    for (const SourceSpan& span : task.source.spans)
        source.spans.push_back({span.line + defines.size(), span.file, span.fileLine});
    return source;
}

} // namespace clgauge
