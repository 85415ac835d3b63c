#pragma once

#include "cli/command_line.h"

#include <string>
#include <vector>

namespace clgauge::manual {

using Commands = std::vector<cli::CommandEntry>;

/// clgauge(1), and clgauge-COMMAND(1).
std::string overviewPage(const Commands& commands);
std::string commandPage(const cli::CommandEntry& command);

std::string bashCompletion(const Commands& commands);
std::string zshCompletion(const Commands& commands);
std::string fishCompletion(const Commands& commands);

/// `text` with `prefix` before each of `characters`.
inline std::string escaped(const std::string& text, const std::string& characters,
                           const std::string& prefix) {
    std::string result;
    for (const char character : text)
        result += (characters.find(character) == std::string::npos ? "" : prefix) + character;
    return result;
}

} // namespace clgauge::manual
