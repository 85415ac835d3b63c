#include "command_lines/program_command.h"

#include "text/input_error.h"
#include "text/shell_word.h"
#include "text/split_words.h"

#include <fmt/format.h>

namespace clgauge {

std::vector<std::string> programWords(std::string_view typed) {
    std::vector<std::string> words = splitWords(typed, "The command");
    // Between quotes these are the program's own business.
    const std::string spaced = fmt::format(" {} ", typed);
    for (const std::string& word : words) {
        const bool forShell = word == "|" || word == "||" || word == "&&" || word == "&" || word == ";" ||
                              word == "<" || word.starts_with('>') || word.starts_with("2>");
        if (forShell && spaced.find(' ' + word + ' ') != std::string::npos)
            throw InputError(
                fmt::format("No shell reads this command, so \"{}\" would reach the program as an "
                            "argument. Quote it if that is meant, or else start a shell: {}.",
                            word, usualShell == Shell::Posix ? "sh -c '...'" : "cmd /c \"...\""));
    }
    if (!words.empty() && words.front().find('=') < words.front().find_first_of("/\\"))
        throw InputError(
            fmt::format("No shell reads this command, so it cannot start with a variable. Put {} before it.",
                        usualShell == Shell::Posix ? "env" : "cmd /c set"));
    return words;
}

std::string recordCommand(const std::vector<std::string>& program,
                          const std::map<std::string, LocalSize>& localSizes,
                          const std::vector<std::string>& otherOptions) {
    std::string line = "clgauge record";
    for (const auto& [kernel, size] : localSizes)
        line += " --local-size " + shellWord(kernel + '=' + (size.empty() ? "driver" : toString(size)));
    for (const std::string& word : otherOptions)
        line += ' ' + shellWord(word);
    line += " --";
    for (const std::string& word : program)
        line += ' ' + shellWord(word);
    return line;
}

} // namespace clgauge
