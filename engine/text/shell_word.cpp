#include "text/shell_word.h"

#include <string_view>

namespace clgauge {

std::string shellWord(const std::string& word, Shell shell) {
    const bool posix = shell == Shell::Posix;
    const std::string plain =
        std::string("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._:-/=+") +
        (posix ? ",@" : "\\");
    // zsh replaces a word that starts with = by a path, and PowerShell splits -a.b at the dot.
    const bool special = posix ? word.starts_with('=')
                               : word.starts_with('-') && word.find_first_of(".:") != std::string::npos;
    if (!word.empty() && word.find_first_not_of(plain) == std::string::npos && !special)
        return word;
    std::string quoted = "'";
    for (const char character : word) {
        quoted += character;
        if (character == '\'')
            quoted += posix ? "\\''" : "'";
        // To PowerShell, these end the word too.
        for (const std::string_view quote : {"‘", "’", "‚", "‛"})
            quoted += !posix && quoted.ends_with(quote) ? quote : "";
    }
    return quoted + "'";
}

} // namespace clgauge
