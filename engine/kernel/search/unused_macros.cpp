#include "kernel/search/unused_macros.h"

#include "kernel/code/source_text.h"

#include <set>

namespace clgauge {

std::vector<std::string> unusedMacrosOf(const KernelSetup& setup, const SourceFiles& files) {
    std::string code = withoutComments(files.text);
    for (const auto& header : files.headers)
        code += '\n' + withoutComments(header.second);
    for (const Define& define : setup.defines) {
        for (const std::string& value : define.values)
            code += '\n' + value;
    }
    const std::vector<std::string_view> all = tokensOf(code);
    const std::set<std::string_view> tokens(all.begin(), all.end());
    const bool pastes = code.find("##") != std::string::npos;
    // Here a name may touch others, as in TILExTILE.
    std::string rest = setup.options + ' ' + setup.global + ' ' + setup.offset + ' ' + setup.local;
    for (const KernelArgument& argument : setup.arguments)
        rest += ' ' + argument.value;

    std::vector<std::string> unused;
    for (const Define& define : setup.defines) {
        const std::string_view name = std::string_view(define.name).substr(0, define.name.find('('));
        bool named = tokens.contains(name) || rest.find(name) != std::string::npos;
        for (std::size_t length = 1; pastes && length < name.size(); ++length)
            named = named || tokens.contains(name.substr(0, length));
        if (define.values.size() > 1 && !named)
            unused.push_back(define.name);
    }
    return unused;
}

} // namespace clgauge
