#include "kernel/setup/setup_words.h"

#include "kernel/setup/argument_text.h"
#include "kernel/setup/macros.h"
#include "kernel/setup/setup_paths.h"
#include "text/shell_word.h"

#include <fmt/core.h>

namespace clgauge {
namespace {

/// Nothing for an empty value.
std::string optionWords(std::string_view name, const std::string& value) {
    return value.empty() ? "" : fmt::format(" {} {}", name, shellWord(value));
}

} // namespace

std::string setupWords(const KernelSetup& setup) {
    const std::string file = setup.file.empty() ? sourceNameOf(setup) : setup.file;
    std::string words = ' ' + shellWord(file.starts_with('-') ? "./" + file : file) +
                        optionWords("--name", setup.kernel) + optionWords("--global", setup.global) +
                        optionWords("--local-size", setup.local) +
                        optionWords("--build-options", setup.options);
    for (const std::string& folder : setup.includeFolders)
        words += optionWords("-I", folder);
    for (const Define& define : setup.defines)
        words += optionWords("-D", toString(define));
    for (const KernelArgument& argument : setup.arguments)
        words += optionWords("--arg", toString(argument));
    words += optionWords("--flops", setup.flops) + optionWords("--ops", setup.operations) +
             optionWords("--bytes", setup.bytes);
    if (setup.tolerance != KernelSetup::usualTolerance)
        words += fmt::format(" --tolerance {}", setup.tolerance);
    return words;
}

} // namespace clgauge
