#include "kernel/setup/setup_paths.h"

#include "kernel/setup/argument_text.h"
#include "text/strings.h"

#include <algorithm>

namespace clgauge {
namespace {

std::string lastPartOf(const std::string& path) {
    return std::string(fileNameIn(path.substr(0, path.find_last_not_of("/\\") + 1)));
}

} // namespace

std::size_t endOfOption(std::string_view options, std::size_t at) {
    for (bool quoted = false; at < options.size() && (quoted || options[at] != ' '); ++at)
        quoted = quoted != (options[at] == '"');
    return at;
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
    for (std::string& file : setup.filesBefore)
        file = change(file);
    for (std::string& folder : setup.includeFolders)
        folder = change(folder);
    for (auto& expected : setup.expected)
        expected.second = change(expected.second);
    if (setup.reference && !setup.reference->file.empty())
        setup.reference->file = change(setup.reference->file);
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

std::string sourceNameOf(const KernelSetup& setup) {
    return setup.file.empty() ? "kernel.cl" : lastPartOf(setup.file);
}

} // namespace clgauge
