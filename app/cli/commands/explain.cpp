#include "cli/commands/explain.h"

#include "cli/terminal/terminal.h"
#include "model/spec/error_table.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

namespace clgauge::cli {
namespace {

[[noreturn]] void refuse(std::string_view word) {
    std::string similar;
    for (const ErrorEntry& entry : errorTable()) {
        if (!word.empty() && lowerCase(entry.name).find(lowerCase(word)) != std::string::npos)
            similar += fmt::format("\n  {} ({})", entry.name, entry.code);
    }
    throw InputError(
        fmt::format("Unknown OpenCL error \"{}\". {}", word,
                    similar.empty() ? "Give a code such as -54, or a name such as CL_INVALID_WORK_GROUP_SIZE."
                                    : "These have it in their name:" + similar));
}

} // namespace

ExitStatus explainCommand(const Arguments& arguments) {
    const std::string_view word = trimmed(arguments.input);
    const ErrorEntry* entry = findError(word);
    if (!entry)
        refuse(word);
    Terminal output(stdout);
    output.heading(fmt::format("{} ({})", entry->name, entry->code));
    output.paragraph({std::string(entry->causes)}, {"  Usual causes  ", Tone::Faint});
    output.paragraph({std::string(entry->check)}, {"  Check         ", Tone::Faint});
    return ExitStatus::Done;
}

} // namespace clgauge::cli
