#include "supervisor/hosts/remote_path.h"

#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

bool isPlainInPath(char character) {
    return isAlphanumericOr(character, "._-+:@/~");
}

bool needsQuotesInPath(char character) {
    return static_cast<unsigned char>(character) >= 0x80 ||
           std::string_view(" ()'").find(character) != std::string_view::npos;
}

} // namespace

std::string checkedRemotePath(std::string_view typed) {
    const bool quoted = typed.size() > 2 && typed.starts_with('"') && typed.ends_with('"');
    const std::string_view path = quoted ? typed.substr(1, typed.size() - 2) : typed;
    const bool allowed = std::ranges::all_of(path, [](char character) {
        return isPlainInPath(character) || needsQuotesInPath(character) || character == '\\';
    });
    // PowerShell takes the curly quotes for straight ones, and a backslash would escape the closing quote.
    const bool endsQuotes = path.find("\xE2\x80\x9C") != std::string_view::npos ||
                            path.find("\xE2\x80\x9D") != std::string_view::npos ||
                            path.find("\xE2\x80\x9E") != std::string_view::npos || path.ends_with('\\');
    if (!allowed || endsQuotes || path.find_first_of("- ('") == 0)
        throw InputError(
            fmt::format("\"{}\" cannot be the worker's path on another machine, where a shell may read it. "
                        "Use one made of letters, digits, spaces and . _ - + : @ / \\ ~ ( ) '",
                        typed));
    return std::string(path);
}

// Double quotes are the only ones that all three know, and PowerShell prints a command that starts with one
// instead of running it. So they open within the word, as in C:"\Program Files\a.exe", which also leaves a
// leading ~/ to the shell. The dots and backslashes of .\a and \\server stay with the letter after them.
std::string commandForAnyShell(std::string_view path) {
    if (std::ranges::none_of(path, needsQuotesInPath))
        return std::string(path);
    const std::size_t lead = path.find_first_not_of(".\\");
    std::size_t open = lead;
    while (isPlainInPath(path[open]))
        ++open;
    if (open == lead)
        open = 0;
    return fmt::format("{}\"{}\"", path.substr(0, open), path.substr(open));
}

} // namespace clgauge
