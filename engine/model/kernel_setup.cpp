#include "model/kernel_setup.h"

#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

std::string lastPartOf(const std::string& path) {
    const std::string whole = path.substr(0, path.find_last_not_of("/\\") + 1);
    return whole.substr(whole.find_last_of("/\\") + 1);
}

// The end of the word of build options that starts at `at`. Spaces within double quotes belong to it.
std::size_t endOfOption(std::string_view options, std::size_t at) {
    for (bool quoted = false; at < options.size() && (quoted || options[at] != ' '); ++at)
        quoted = quoted != (options[at] == '"');
    return at;
}

} // namespace

std::size_t combinationCount(const KernelSetup& setup) {
    std::size_t count = 1;
    for (const Define& define : setup.defines)
        count = std::min(count * std::max<std::size_t>(define.values.size(), 1), mostCombinations + 1);
    return count;
}

std::vector<Define> combinationOf(const KernelSetup& setup, std::size_t index) {
    std::vector<Define> picked = setup.defines;
    for (std::size_t at = picked.size(); at-- > 0;) {
        std::vector<std::string>& values = picked[at].values;
        if (values.empty())
            values = {"1"};
        const std::size_t count = values.size();
        values = {std::string(values[index % count])};
        index /= count;
    }
    return picked;
}

std::string combinationName(const KernelSetup& setup, std::size_t index) {
    const std::vector<Define> picked = combinationOf(setup, index);
    std::string name;
    for (std::size_t at = 0; at < picked.size(); ++at) {
        if (setup.defines[at].values.size() > 1)
            name += (name.empty() ? "" : " ") + toString(picked[at]);
    }
    return name;
}

Define parseDefine(std::string_view text) {
    const std::size_t equals = text.find('=');
    Define define{std::string(trimmed(text.substr(0, equals)))};
    const std::string name = lowerCase(split(define.name, '(').front());
    if (name.empty() ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789") != std::string::npos ||
        name.front() <= '9' || text.find_first_of("\r\n") != std::string_view::npos)
        throw InputError(
            fmt::format("\"{}\" does not define a macro. Use NAME, NAME=VALUE or NAME=8,16,32.", text));
    if (equals == std::string_view::npos)
        return define;

    const std::string list = std::string(text.substr(equals + 1)) + ',';
    int depth = 0;
    for (std::size_t start = 0, at = 0; at < list.size(); ++at) {
        depth += list[at] == '(' || list[at] == '{' ? 1 : list[at] == ')' || list[at] == '}' ? -1 : 0;
        if (list[at] != ',' || (depth > 0 && at + 1 < list.size()))
            continue;
        const std::string value(trimmed(std::string_view(list).substr(start, at - start)));
        const bool strayComma = value.empty() && list.size() > 1;
        if (!strayComma && std::count(define.values.begin(), define.values.end(), value) == 0)
            define.values.push_back(value);
        start = at + 1;
    }
    return define;
}

std::string toString(const Define& define) {
    std::string text = define.name;
    for (std::size_t at = 0; at < define.values.size(); ++at)
        text += (at == 0 ? "=" : ",") + define.values[at];
    return text;
}

KernelArgument parseKernelArgument(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos || text.find('@') < equals)
        return {"", std::string(trimmed(text))};
    return {std::string(trimmed(text.substr(0, equals))), std::string(trimmed(text.substr(equals + 1)))};
}

std::string toString(const KernelArgument& argument) {
    return argument.name.empty() ? argument.value : argument.name + '=' + argument.value;
}

std::string_view dataFileOf(const KernelArgument& argument) {
    const std::size_t sign = argument.value.find('@');
    return sign == std::string::npos ? std::string_view() : std::string_view(argument.value).substr(sign + 1);
}

KernelSetup withIncludeOptionsMoved(KernelSetup setup) {
    std::string& options = setup.options;
    for (std::size_t at = 0; at < options.size();) {
        if (options.compare(at, 2, "-I") != 0) {
            at = endOfOption(options, at) + 1;
            continue;
        }
        const std::size_t start = std::min(options.find_first_not_of(' ', at + 2), options.size());
        const std::size_t end = endOfOption(options, start);
        std::erase(setup.includeFolders.emplace_back(options.substr(start, end - start)), '"');
        options.erase(at, end + 1 - at);
    }
    options = std::string(trimmed(options));
    return setup;
}

KernelSetup withPaths(KernelSetup setup, const std::function<std::string(const std::string&)>& change) {
    setup = withIncludeOptionsMoved(std::move(setup));
    if (!setup.file.empty())
        setup.file = change(setup.file);
    for (std::string& folder : setup.includeFolders)
        folder = change(folder);
    for (KernelArgument& argument : setup.arguments) {
        if (const std::string file(dataFileOf(argument)); !file.empty())
            argument.value.replace(argument.value.size() - file.size(), file.size(), change(file));
    }
    return setup;
}

KernelSetup withoutFolders(KernelSetup setup) {
    setup = withPaths(std::move(setup), lastPartOf);
    setup.includeFolders.clear();
    return setup;
}

std::string benchmarkIdOf(const KernelSetup& setup) {
    return "user." + setup.kernel;
}

std::string sourceNameOf(const KernelSetup& setup) {
    return setup.file.empty() ? "kernel.cl" : lastPartOf(setup.file);
}

} // namespace clgauge
